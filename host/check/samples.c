#include "host/check/samples.h"

#include "ir/base/hash.h"
#include "ir/terms/attributes.h"

static uint64_t random_bits(Sampler *sampler) {
  sampler->state++;
  return hash_step(hash_step(hash_step(0, sampler->state), 1), 2);
}

uint64_t random_below(Sampler *sampler, uint64_t limit) { return random_bits(sampler) % limit; }

static uint64_t related_number(Sampler *sampler, uint64_t known, uint32_t width) {
  uint64_t bit = 1ULL << known % 64;
  const uint64_t related[] = {known,  known, known,   known + 1,     known - 1,          -known,
                              ~known, bit,   bit - 1, width - known, known * (known + 1)};
  return related[random_below(sampler, COUNT_OF(related))];
}

static uint64_t any_number(Sampler *sampler, uint32_t width) {
  enum { SMALL, EDGE, POWER, AMOUNT, LITERAL, OTHER_LITERAL, RECENT, SHORT_BITS, ANY_BITS, KINDS };
  uint64_t near = random_below(sampler, 4), offset = near == 3 ? 0 : near - 1;
  const uint32_t edges[] = {width - 1, width - 1, 31, 32, width / 2};
  uint64_t kind = random_below(sampler, KINDS);
  if ((kind == LITERAL || kind == OTHER_LITERAL) && sampler->literals.count)
    return related_number(
        sampler, (uint64_t)sampler->literals.at[random_below(sampler, sampler->literals.count)], width);
  switch (kind) {
  case EDGE: return (1ULL << edges[random_below(sampler, COUNT_OF(edges))]) + offset;
  case POWER:
    return (random_below(sampler, 4) ? 1ULL : UINT64_MAX) * (1ULL << random_below(sampler, width)) + offset;
  case AMOUNT: return random_below(sampler, 2) ? random_below(sampler, width) : width - near;
  case RECENT: return related_number(sampler, sampler->recent[random_below(sampler, 2)], width);
  case SHORT_BITS: return (uint64_t)((int64_t)random_bits(sampler) >> (63 - random_below(sampler, width)));
  case ANY_BITS: return random_bits(sampler);
  default: return random_below(sampler, 5) - 2;
  }
}

static uint64_t any_amount(Sampler *sampler, uint32_t width) {
  uint64_t way = random_below(sampler, 4), last = sampler->recent[0];
  return way > 1 || last > width ? random_below(sampler, width + 1) : way ? width - last : last;
}

uint64_t sample_number(Sampler *sampler, uint32_t width) {
  uint64_t number = sampler->only_amounts ? any_amount(sampler, width) : any_number(sampler, width);
  sampler->recent[1] = sampler->recent[0];
  sampler->recent[0] = (uint64_t)sign_extend(number, width);
  return zero_extend((int64_t)number, width);
}
