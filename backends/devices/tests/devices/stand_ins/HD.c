/* OpenHaptics' HD API, with its servo thread and its one current device. Device 0 is the default
   one, and device 1 is called "Left". A handle is not an index. */
#include <stdatomic.h>
#include <unistd.h>
#include "knobs.h"

typedef struct { unsigned code; int internal_code; unsigned handle; } Error;
typedef unsigned (*Callback)(void *);

enum { FIRST_HANDLE = 40, TASKS = 8 };
static const unsigned NO_DEVICE = 0xFFFFFFFF;

static struct { Callback callback; void *data; } tasks[TASKS];
static pthread_t servo;
static atomic_int is_running, current;
static _Thread_local Error error;
static _Thread_local int framed = -1;
static _Thread_local double force[3];

static int device(unsigned handle) {
    assert(knob(handle - FIRST_HANDLE, "open"));
    return handle - FIRST_HANDLE;
}
static int subject(void) { return framed < 0 ? current : framed; }

Error hdGetError(void) { Error last = error; error = (Error){0}; return last; }
const char *hdGetErrorString(unsigned code) { return code == 0x0200 ? "warm motors" : "no link"; }

unsigned hdInitDevice(const char *name) {
    int it = !name || !strcmp(name, "Default Device") ? 0 : !strcmp(name, "Left") ? 1 : -1;
    if (it < 0 || !knob(it, "plugged")) {
        error = (Error){0x0302, -1, NO_DEVICE};
        return NO_DEVICE;
    }
    assert(!knob(it, "open"));
    set_knob(current = it, "open", 1);
    if (knob(it, "unlicensed")) error = (Error){0x0600, -1, it + FIRST_HANDLE};
    return it + FIRST_HANDLE;
}
void hdDisableDevice(unsigned handle) { set_knob(device(handle), "open", 0); }
void hdMakeCurrentDevice(unsigned handle) { current = device(handle); }

void hdEnable(unsigned what) {
    if (what != 0x4000) return;
    set_knob(current, "force on", 1);
    count(current, "enablings");
}
void hdDisable(unsigned what) { if (what == 0x4000) set_knob(current, "force on", 0); }

void hdBeginFrame(unsigned handle) { assert(framed < 0); framed = device(handle); }
void hdEndFrame(unsigned handle) {
    assert(framed == device(handle));
    if (knob(framed, "force on")) set_knobs(framed, "force", 3, force);
    if (knob(framed, "error")) error = (Error){knob(framed, "error"), -1, handle};
    count(framed, "frames");
    framed = -1;
}

void hdSetDoublev(unsigned what, const double *numbers) {
    assert(what == 0x2700 && framed >= 0);
    memcpy(force, numbers, sizeof force);
}

void hdGetDoublev(unsigned what, double *numbers) {
    switch (what) {
    case 0x2050: get_knobs(subject(), "position", 3, numbers); break;
    case 0x2052: get_knobs(subject(), "transform", 16, numbers); break;
    case 0x2551: get_knobs(subject(), "workspace", 6, numbers); break;
    case 0x2602: *numbers = knob(subject(), "stiffness"); break;
    case 0x2603: *numbers = knob(subject(), "peak force"); break;
    case 0x2609: *numbers = knob(subject(), "damping"); break;
    default: assert(!"a known name");
    }
}

void hdGetIntegerv(unsigned what, int *number) {
    switch (what) {
    case 0x2000: *number = knob(subject(), "buttons"); break;
    case 0x2553: *number = 6; break;
    case 0x2555: *number = knob(subject(), "style"); break;
    default: assert(!"a known name");
    }
}

const char *hdGetString(unsigned what) { return what != 0x2501 ? NULL : subject() ? "Omni" : "Touch"; }

unsigned hdCheckCalibration(void) { return 0x5000 + knob(subject(), "calibration"); }
void hdUpdateCalibration(unsigned style) {
    set_knob(subject(), "updated by", style);
    set_knob(subject(), "calibration", 0);
}

unsigned long hdScheduleAsynchronous(Callback callback, void *data, unsigned short priority) {
    int it = 0;
    while (tasks[it].callback) it++;
    assert(!is_running && it < TASKS - 1);
    tasks[it].callback = callback;
    tasks[it].data = data;
    return it + 1;
}
void hdUnschedule(unsigned long task) { assert(!is_running); tasks[task - 1].callback = NULL; }

static void *serve(void *unused) {
    for (; is_running; usleep(1000))
        for (int it = 0; it < TASKS && !knob(0, "stalled"); it++)
            if (tasks[it].callback && !tasks[it].callback(tasks[it].data)) tasks[it].callback = NULL;
    return NULL;
}

void hdStartScheduler(void) {
    assert(!is_running);
    if (knob(0, "no timer")) { error = (Error){0x0304, -1, NO_DEVICE}; return; }
    set_knob(0, "running", is_running = 1);
    pthread_create(&servo, NULL, serve, NULL);
}

void hdStopScheduler(void) {
    if (!is_running) return;
    set_knob(0, "running", is_running = 0);
    pthread_join(servo, NULL);
    count(0, "stops");
}
