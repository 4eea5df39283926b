/* Force Dimension's libdhd. Device 0's "count" is how many are plugged in. An id is not an index. */
#include <stdbool.h>
#include "knobs.h"

enum { FIRST_ID = 7, FALCON = 60 };
static bool is_expert;

static int device(char id) {
    assert(knob(id - FIRST_ID, "open"));
    return id - FIRST_ID;
}
static int outcome(char id) { return knob(device(id), "unplugged") ? -1 : 0; }

int dhdGetDeviceCount(void) { return knob(0, "count"); }
const char *dhdErrorGetLastStr(void) { return "communication error"; }
int dhdEnableExpertMode(void) { is_expert = true; return 0; }
int dhdDisableExpertMode(void) { is_expert = false; return 0; }

int dhdOpenID(char index) {
    if (index >= knob(0, "count") || knob(index, "unplugged")) return -1;
    set_knob(index, "open", 1);
    count(index, "openings");
    return index + FIRST_ID;
}
int dhdClose(char id) { set_knob(device(id), "open", 0); return 0; }
int dhdStop(char id) { set_knob(device(id), "force on", 0); return outcome(id); }

int dhdGetSystemType(char id) { return knob(device(id), "type"); }
const char *dhdGetSystemName(char id) { return dhdGetSystemType(id) == FALCON ? "Falcon" : "omega"; }
bool dhdHasWrist(char id) { return knob(device(id), "wrist"); }
bool dhdHasActiveWrist(char id) { return knob(device(id), "active wrist"); }
bool dhdHasGripper(char id) { return knob(device(id), "gripper"); }
unsigned dhdGetButtonMask(char id) { return knob(device(id), "buttons"); }
int dhdGetGripperGap(double *gap, char id) { *gap = knob(device(id), "gap"); return outcome(id); }

int dhdGetStatus(int *status, char id) {
    memset(status, 0, 17 * sizeof(int));
    status[0] = !knob(device(id), "no power");
    status[1] = !knob(device(id), "unplugged");
    status[3] = knob(device(id), "uncalibrated");
    status[5] = knob(device(id), "force on");
    status[9] = knob(device(id), "fault");
    status[14] = knob(device(id), "cause");
    return outcome(id);
}

int dhdGetPositionAndOrientationFrame(double *x, double *y, double *z, double frame[3][3], char id) {
    double position[3], identity[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    get_knobs(device(id), "position", 3, position);
    *x = position[0], *y = position[1], *z = position[2];
    memcpy(frame, identity, sizeof identity);
    if (dhdHasWrist(id)) get_knobs(device(id), "frame", 9, &frame[0][0]);
    return outcome(id) ? -1 : knob(device(id), "cached");
}

int dhdEnableForce(unsigned char is_on, char id) {
    set_knob(device(id), "force on", is_on);
    set_knob(device(id), "cause", 0);
    count(device(id), "enablings");
    return outcome(id);
}

int dhdSetForceAndTorque(double fx, double fy, double fz, double tx, double ty, double tz, char id) {
    set_knobs(device(id), "wrench", 6, (double[]){fx, fy, fz, tx, ty, tz});
    return outcome(id) ? -1 : knob(device(id), "saturated") ? 2 : 0;
}

int dhdSetWatchdog(unsigned char steps, char id) {
    if (!is_expert || dhdGetSystemType(id) == FALCON) return -1;
    set_knob(device(id), "watchdog", steps);
    return outcome(id);
}

/* It would move the arm. */
int drdAutoInit(char id) { count(device(id), "moved"); return 0; }
