// The funnel, and beside it the distinct candidates over two expressions, as SVG. Coordinates are whole
// pixels, so that no locale can change how they are written.
#include <math.h>

#include "host/support/utf8.h"
#include "host/sweep/sweep.h"

enum {
  WIDTH = 1000,
  HEIGHT = 460,
  TOP = 56,
  BAR_LEFT = 20,
  BAR_WIDTH = 340,
  BAR_PITCH = 38,
  CHART_LEFT = 470,
  CHART_WIDTH = 500,
  CHART_HEIGHT = 340,
  MOST_TICKS = 7,
};

#define KEPT_COLOR "#d95f02"
#define OTHER_COLOR "#8da0cb"

static void append_escaped(Buffer *out, Text text) {
  for (const char *at = text.at, *end = at + text.length; at < end;) {
    size_t length = (unsigned char)*at < ' ' ? 0 : utf8_length(at, end);
    if (!length || strchr("<>&", *at))
      buffer_format(out, "&#%d;", length ? *at : 0xFFFD);
    else
      buffer_append(out, at, length);
    at += MAXIMUM(length, 1);
  }
}

static void draw_bar(Buffer *out, uint32_t row, uint64_t left, uint64_t all, const char *color) {
  uint32_t y = TOP + row * BAR_PITCH;
  buffer_format(
      out, "<rect x=\"%d\" y=\"%u\" width=\"%u\" height=\"16\" fill=\"%s\"/>\n<text x=\"%d\" y=\"%u\">",
      BAR_LEFT, y + 14, (uint32_t)(left ? MAXIMUM(left * BAR_WIDTH / all, 1) : 0), color, BAR_LEFT, y + 10);
}

static void draw_funnel(Buffer *out, const WavefoldFunnel *funnel) {
  unsigned long long left = funnel->candidates;
  uint32_t row = 0;
  buffer_format(out, "<text x=\"%d\" y=\"30\" font-size=\"15\">Funnel</text>\n", BAR_LEFT);
  draw_bar(out, row++, left, funnel->candidates, OTHER_COLOR);
  buffer_format(out, "%llu candidates</text>\n", left);
  for (const WavefoldStage *stage = funnel_stages; stage < funnel_stages + FUNNEL_STAGE_COUNT; stage++) {
    unsigned long long count = funnel->fates[stage->fate];
    if (!count) continue;
    left -= count;
    draw_bar(out, row++, left, funnel->candidates,
             left == funnel->fates[WAVEFOLD_KEPT] ? KEPT_COLOR : OTHER_COLOR);
    buffer_format(out, "%llu %s, leaving %llu</text>\n", count, stage->name, left);
  }
}

// From one tick to another, with ticks at 1, 2 or 5 times a power of ten.
typedef struct {
  double least, most, tick;
} Scale;

static Scale round_scale(double least, double most) {
  if (least > most) least = most = 0;
  double rough = fmax(most - least, fabs(most) * 1e-9) / (MOST_TICKS - 2);
  if (least == most) rough = fmax(fabs(most) / 2, 1);
  double power = pow(10, floor(log10(rough))), tick = power * (rough <= power       ? 1
                                                               : rough <= 2 * power ? 2
                                                               : rough <= 5 * power ? 5
                                                                                    : 10);
  Scale scale = {floor(least / tick) * tick, ceil(most / tick) * tick, tick};
  if (scale.least == scale.most) scale.most += tick;
  return scale;
}

static int pixel_of(Scale scale, double value, int axis) {
  double share = fmin(fmax((value - scale.least) / (scale.most - scale.least), 0), 1);
  return axis ? TOP + CHART_HEIGHT - (int)lround(share * CHART_HEIGHT)
              : CHART_LEFT + (int)lround(share * CHART_WIDTH);
}

static void draw_axis(Buffer *out, const Sweep *sweep, Scale scale, int axis) {
  double per_unit =
      scale.tick < 1 ? round(1 / scale.tick) : 0; // Dividing by this gives the shortest decimals.
  for (int i = 0; i <= MOST_TICKS && scale.least + (i - 0.5) * scale.tick < scale.most; i++) {
    double ticks = round(scale.least / scale.tick) + i,
           value = per_unit ? ticks / per_unit : ticks * scale.tick;
    int at = pixel_of(scale, value, axis);
    buffer_format(
        out, "<path d=\"M%d %d%c%d\" stroke=\"#e3e3e3\"/>\n<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">",
        axis ? CHART_LEFT : at, axis ? at : TOP, axis ? 'h' : 'v', axis ? CHART_WIDTH : CHART_HEIGHT,
        axis ? CHART_LEFT - 8 : at, axis ? at + 4 : TOP + CHART_HEIGHT + 18, axis ? "end" : "middle");
    append_token(out, &sweep->space,
                 !per_unit && fabs(value) < 1e15 ? (Scalar){VALUE_INTEGER, (int64_t)value}
                                                 : real_scalar(value));
    buffer_append_string(out, "</text>\n");
  }
  buffer_format(out, "<text transform=\"translate(%d %d) rotate(%d)\" text-anchor=\"middle\">",
                axis ? CHART_LEFT - 66 : CHART_LEFT + CHART_WIDTH / 2,
                axis ? TOP + CHART_HEIGHT / 2 : TOP + CHART_HEIGHT + 42, axis ? -90 : 0);
  append_escaped(out, sweep->axes[axis].text);
  buffer_append_string(out, "</text>\n");
}

// Gives false if the class is rejected, or has no place in the chart.
static bool locate_class(const Sweep *sweep, uint32_t number, double *point) {
  const Class *members = &sweep->classes[number];
  const Verdict *verdict = &sweep->verdicts[members->verdict];
  for (int axis = 0; axis < 2; axis++)
    if (verdict->reason ||
        !isfinite(point[axis] = plain_value(sweep, &sweep->axes[axis], members->best, verdict)))
      return false;
  return true;
}

// A pixel gets one mark, which names the first candidate there. Gives how many classes have a place.
static uint64_t draw_points(Buffer *out, Sweep *sweep, const Scale *scales, bool are_kept) {
  arena_clear(&sweep->temporary);
  uint32_t *firsts = NEW_ZEROED(&sweep->temporary, uint32_t, (size_t)WIDTH *HEIGHT);
  uint64_t count = 0;
  double point[2];
  for (uint32_t number = 0; number < sweep->class_count; number++) {
    if ((!sweep->ranks || sweep->ranks[number]) != are_kept || !locate_class(sweep, number, point)) continue;
    uint32_t *first = &firsts[pixel_of(scales[1], point[1], 1) * WIDTH + pixel_of(scales[0], point[0], 0)];
    if (!*first || sweep->classes[number].best < *first) *first = sweep->classes[number].best + 1;
    count++;
  }
  buffer_format(out, "<g fill=\"%s\" fill-opacity=\"0.8\">\n", are_kept ? KEPT_COLOR : OTHER_COLOR);
  for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    if (!firsts[pixel]) continue;
    uint32_t candidate = candidate_at(sweep, firsts[pixel] - 1);
    buffer_format(out, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\"><title>%u: ", pixel % WIDTH, pixel / WIDTH,
                  are_kept ? 4 : 2, candidate);
    sweep->scratch.length = 0;
    append_parameters(&sweep->scratch, &sweep->space, candidate);
    append_escaped(out, text_span(sweep->scratch.at, sweep->scratch.length));
    buffer_append_string(out, "</title></circle>\n");
  }
  buffer_append_string(out, "</g>\n");
  return count;
}

static void draw_chart(Buffer *out, Sweep *sweep) {
  Scale scales[] = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
  double point[2];
  for (uint32_t number = 0; number < sweep->class_count; number++)
    for (int axis = 0, is_drawn = locate_class(sweep, number, point); is_drawn && axis < 2; axis++)
      scales[axis] = (Scale){fmin(scales[axis].least, point[axis]), fmax(scales[axis].most, point[axis])};
  for (int axis = 0; axis < 2; axis++)
    draw_axis(out, sweep, scales[axis] = round_scale(scales[axis].least, scales[axis].most), axis);
  unsigned long long others = draw_points(out, sweep, scales, false),
                     kept = draw_points(out, sweep, scales, true),
                     missing = sweep->funnel.fates[WAVEFOLD_KEPT] - kept;
  buffer_format(
      out, "<text x=\"%d\" y=\"30\" font-size=\"15\"><tspan fill=\"" KEPT_COLOR "\">%llu survivors</tspan>",
      CHART_LEFT, kept);
  if (others) buffer_format(out, ", <tspan fill=\"" OTHER_COLOR "\">%llu ranked lower</tspan>", others);
  if (missing) buffer_format(out, ", and %llu with an unknown value", missing);
  buffer_append_string(out, "</text>\n");
}

void write_plot(Sweep *sweep) {
  Buffer *out = &sweep->text;
  out->length = 0;
  buffer_format(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
                "font-family=\"sans-serif\" font-size=\"12\">\n<rect width=\"100%%\" height=\"100%%\" "
                "fill=\"white\"/>\n",
                WIDTH, HEIGHT, WIDTH, HEIGHT);
  draw_funnel(out, &sweep->funnel);
  draw_chart(out, sweep);
  buffer_append_string(out, "</svg>\n");
  write_out(sweep, &sweep->plot, sweep->job->plot, out);
  require_written(publish_whole_file(&sweep->plot), sweep->job->plot);
}
