#pragma once

#include <algorithm>
#include <vector>

namespace bifolio::vision {

struct Sample {
  float value = 0;
  float weight = 1;
};

// The value below which `share` of the weight lies; 0 without samples.
inline float quantile(std::vector<Sample> samples, float share) {
  std::ranges::sort(samples, {}, &Sample::value);
  double remaining = 0;
  for (const Sample& sample : samples) remaining += share * sample.weight;
  for (const Sample& sample : samples) {
    remaining -= sample.weight;
    if (remaining <= 0) return sample.value;
  }
  return samples.empty() ? 0 : samples.back().value;
}

inline float median(std::vector<Sample> samples) { return quantile(std::move(samples), 0.5F); }

}  // namespace bifolio::vision
