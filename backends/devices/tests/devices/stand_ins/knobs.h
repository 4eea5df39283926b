/* Named numbers for each device, which a test and a stand-in both read and set. */
#include <assert.h>
#include <pthread.h>
#include <string.h>

static struct knob {
    int device;
    char name[32];
    double numbers[16];
} knobs[256];
static pthread_mutex_t knobs_lock = PTHREAD_MUTEX_INITIALIZER;

static double *find(int device, const char *name) {
    struct knob *it = knobs;
    while (it->name[0] && (it->device != device || strcmp(it->name, name))) it++;
    assert(it < knobs + 255 && strlen(name) < sizeof it->name);
    it->device = device;
    strcpy(it->name, name);
    return it->numbers;
}

static void get_knobs(int device, const char *name, int count, double *numbers) {
    pthread_mutex_lock(&knobs_lock);
    memcpy(numbers, find(device, name), count * sizeof(double));
    pthread_mutex_unlock(&knobs_lock);
}

void set_knobs(int device, const char *name, int count, const double *numbers) {
    pthread_mutex_lock(&knobs_lock);
    memcpy(find(device, name), numbers, count * sizeof(double));
    pthread_mutex_unlock(&knobs_lock);
}

double knob_at(int device, const char *name, int place) {
    double numbers[16];
    get_knobs(device, name, 16, numbers);
    return numbers[place];
}

static double knob(int device, const char *name) { return knob_at(device, name, 0); }
static void set_knob(int device, const char *name, double number) { set_knobs(device, name, 1, &number); }
static void count(int device, const char *name) { set_knob(device, name, knob(device, name) + 1); }
