// A target is a function of bytes. It returns if they were handled well, which includes refusing them with an
// `Error`, and throws if an invariant is broken. No target opens a connection or starts a program.
#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace bifolio::fuzz {

struct Target {
  std::string_view name;
  void (*run)(std::string_view bytes);
  std::vector<std::string> seeds;
};

Target messages();
Target message_lines();
Target anchors();
Target cursors();
Target sources();
Target text_files();
Target number_formats();
Target image_headers();
Target rtf_files();
Target metafiles();
Target pdf_objects();
Target packages();
Target pages();

inline std::vector<Target> targets() {
  return {messages(),    message_lines(),  anchors(),       cursors(),   sources(),
          text_files(),  number_formats(), image_headers(), rtf_files(), metafiles(),
          pdf_objects(), packages(),       pages()};
}

// Seeds for a target that reads its bytes as `Choices`, of every length up to `longest`.
inline std::vector<std::string> random_seeds(std::size_t longest) {
  constexpr std::size_t kCount = 100;
  std::mt19937 random(longest);
  std::vector<std::string> seeds(kCount);
  for (std::size_t i = 0; i < kCount; ++i)
    while (seeds[i].size() < (i + 1) * longest / kCount) seeds[i] += static_cast<char>(random());
  return seeds;
}

}  // namespace bifolio::fuzz
