// Every target on its seeds and on a fixed series of changes to them. `./dev fuzz` looks much further.
#include <random>

#include <gtest/gtest.h>

#include "targets.h"

namespace bifolio::fuzz {
namespace {

constexpr int kMutants = 1000;

// Replaces a few short stretches, each with a random byte or with a stretch of another seed.
std::string mutant_of(const std::vector<std::string>& seeds, std::mt19937& random) {
  constexpr int kMostChanges = 4, kLongestStretch = 8;
  const auto below = [&](std::size_t count) { return random() % count; };
  std::string bytes = seeds[below(seeds.size())];
  for (auto changes = 1 + below(kMostChanges); changes > 0; --changes) {
    std::string stretch = seeds[below(seeds.size())];
    stretch.erase(0, below(stretch.size()));
    stretch.resize(below(kLongestStretch), static_cast<char>(random()));
    if (below(2) == 0) stretch = static_cast<char>(random());
    const std::size_t at = below(bytes.size() + 1);
    bytes.replace(at, below(stretch.size() + 2), stretch);
  }
  return bytes;
}

class Fuzz : public testing::TestWithParam<Target> {};

TEST_P(Fuzz, KeepsItsInvariants) {
  std::vector<std::string> inputs = GetParam().seeds;
  std::mt19937 random(inputs.size());
  for (int i = 0; i < kMutants; ++i) inputs.push_back(mutant_of(GetParam().seeds, random));
  for (const std::string& input : inputs)
    ASSERT_NO_THROW(GetParam().run(input)) << testing::PrintToString(input);
}

INSTANTIATE_TEST_SUITE_P(, Fuzz, testing::ValuesIn(targets()),
                         [](const auto& each) { return std::string(each.param.name); });

}  // namespace
}  // namespace bifolio::fuzz
