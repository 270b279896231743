// What the generated programs call. They draw their inputs from a seeded stream, and all that they observe
// goes, in order, into a checksum.
#include <malloc.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>

enum { ROUNDS = 64, LANE_WORDS = 128 };

// A rewrite may move a little memory about, so a program only observes whether it holds more than this.
enum { DEEP_STACK_BYTES = 1 << 17, LEAKED_HEAP_BYTES = 1 << 20 };

typedef unsigned __int128 Wide;

static uint64_t stream, checksum;
static _Alignas(256) uint32_t lanes[LANE_WORDS];
static sigjmp_buf escape;
static uintptr_t stack_start;

static uint64_t scrambled(uint64_t x) {
  x = (x ^ x >> 32) * 0x9E3779B97F4A7C15U;
  x = (x ^ x >> 29) * 0xD6E8FEB86659FD93U;
  return x ^ x >> 32;
}

static uint64_t random_word(void) { return scrambled(++stream); }
static void record(uint64_t word) { checksum = scrambled(checksum + 1) ^ word; }

// Near zero, near the signed limits, near a power of two, or anything.
static Wide draw_integer(int width) {
  uint64_t choice = random_word();
  Wide nudge = (Wide)((choice >> 8) % 5) - 2;
  switch (choice % 5) {
  case 0: return nudge;
  case 1: return (choice >> 16) % 8;
  case 2: return ((Wide)1 << (width - 1)) + nudge;
  case 3: return ((Wide)1 << (choice >> 16) % width) + nudge;
  default: return (Wide)random_word() << 64 | choice >> 1;
  }
}

static void observe_integer(Wide value, int width) {
  value <<= 128 - width;
  record((uint64_t)value);
  record((uint64_t)(value >> 64));
}

#define INTEGER_FUNCTIONS(width, Type) \
  Type draw_i##width(void) { return (Type)draw_integer(width); } \
  void observe_i##width(Type value) { observe_integer(value, width); }
INTEGER_FUNCTIONS(1, uint64_t)
INTEGER_FUNCTIONS(8, uint64_t)
INTEGER_FUNCTIONS(13, uint64_t)
INTEGER_FUNCTIONS(16, uint64_t)
INTEGER_FUNCTIONS(32, uint64_t)
INTEGER_FUNCTIONS(64, uint64_t)
INTEGER_FUNCTIONS(128, Wide)

int64_t draw_index(void) { return (int64_t)draw_integer(64); }
void observe_index(int64_t value) { record(value); }
int64_t draw_between(int64_t least, int64_t most) { return least + random_word() % (most - least + 1); }

double draw_f64(void) {
  static const double edges[] = {0,       1, 0.5, 2.5, INFINITY, NAN, 0x1p-149, 0x1p-1074, 0x1.fffffep127,
                                 0x1p1023};
  uint64_t choice = random_word();
  double any = ldexp((double)(random_word() >> 11), (int)((choice >> 8) % 40) - 70);
  double size = choice & 2 ? edges[(choice >> 16) % (sizeof edges / sizeof *edges)] : any;
  return choice & 1 ? -size : size;
}

// No rule promises the sign or the payload of a NaN.
void observe_f64(double value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  record(isnan(value) ? UINT64_MAX : bits);
}

float draw_f32(void) { return (float)draw_f64(); }
void observe_f32(float value) { observe_f64(value); }

// A fold is rounded correctly, and the C library need not be.
void observe_close(double folded, double computed) {
  record(folded == computed || (isnan(folded) && isnan(computed)) ||
         fabs(folded - computed) <= 2e-6 * fabs(computed));
}

// These hide a constant from the passes.
int64_t same_index(int64_t value) { return value; }
float same_f32(float value) { return value; }
double same_f64(double value) { return value; }

// Each word is a different i32, and an f32 that is a small whole number, so that sums are exact in any order.
void draw_memory(uint32_t *words, int64_t count) {
  for (int64_t i = 0; i < count; i++) {
    float number = (float)draw_between(-999, 999);
    memcpy(&words[i], &number, sizeof number);
  }
}

void observe_memory(const uint32_t *words, int64_t count) {
  for (int64_t i = 0; i < count; i++) record(words[i]);
}

// Vectors pass through memory, since each type has a calling convention of its own.
void *draw_float_lanes(void) {
  draw_memory(lanes, LANE_WORDS);
  return lanes;
}

void *draw_integer_lanes(void) {
  for (int i = 0; i < LANE_WORDS; i++) lanes[i] = (uint32_t)draw_integer(32);
  return lanes;
}

void *blank_lanes(void) { return memset(lanes, 0, sizeof lanes); }
void observe_lanes(void) { observe_memory(lanes, LANE_WORDS); }

void observe_stack(void) { record(stack_start - (uintptr_t)__builtin_frame_address(0) > DEEP_STACK_BYTES); }

static size_t heap_bytes(void) {
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

static void leave_program(int signal_number) { siglongjmp(escape, signal_number); }

static void limit_seconds(int seconds) {
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

// Prints one line for a program: its checksum, or the signal that stopped it.
void run_program(void (*program)(void), int64_t seed) {
  static const int signals[] = {SIGFPE, SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT, SIGVTALRM};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) signal(signals[i], leave_program);
  stream = scrambled(seed);
  checksum = 0;
  int signal_number = sigsetjmp(escape, true);
  if (signal_number) {
    printf("stopped: %s\n", strsignal(signal_number));
  } else {
    limit_seconds(2);
    stack_start = (uintptr_t)__builtin_frame_address(0);
    size_t heap_start = heap_bytes();
    for (int round = 0; round < ROUNDS; round++) program();
    record(heap_bytes() > heap_start + LEAKED_HEAP_BYTES);
    printf("%016llx\n", (unsigned long long)checksum);
  }
  limit_seconds(0);
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) signal(signals[i], SIG_DFL);
}
