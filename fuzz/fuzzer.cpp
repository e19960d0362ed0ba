// libFuzzer's entry points. FUZZ_TARGET names the target. Without it, the program writes the seeds of each
// target to a folder of that name, below the current one.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>

#include <fmt/os.h>

#include "targets.h"

namespace {

using bifolio::fuzz::Target;

void (*run)(std::string_view) = nullptr;

void write_seeds(const Target& target) {
  std::filesystem::create_directory(target.name);
  for (int number = 0; const std::string& seed : target.seeds)
    fmt::output_file(fmt::format("{}/seed-{}", target.name, ++number)).print("{}", seed);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int*, char***) {
  const std::vector<Target> targets = bifolio::fuzz::targets();
  const char* name = std::getenv("FUZZ_TARGET");
  if (!name) {
    std::ranges::for_each(targets, write_seeds);
    std::exit(EXIT_SUCCESS);
  }
  const auto found = std::ranges::find(targets, name, &Target::name);
  if (found == targets.end()) {
    fmt::println(stderr, "There is no target called {}.", name);
    std::exit(EXIT_FAILURE);
  }
  run = found->run;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  run({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
