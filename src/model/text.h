#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bifolio {

struct Style {
  bool bold = false;
  bool italic = false;
  bool struck = false;
  bool code = false;
  bool superscript = false;
  bool subscript = false;
  bool math = false;  // The text is TeX, without delimiters.
  std::string link;

  bool operator==(const Style&) const = default;
};

struct StyledSpan {
  std::uint32_t begin = 0, end = 0;
  Style style;

  bool operator==(const StyledSpan&) const = default;
};

// What the document says, with no markup in it. A '\n' is a line break that the author meant.
struct Text {
  std::string plain;
  std::vector<StyledSpan> spans;  // In order and disjoint; text outside them has no style.
  // Where a hyphen at the end of a printed line was taken to break a word and left out, which is a guess.
  std::vector<std::uint32_t> dropped_hyphens;

  void append(std::string_view text, const Style& style = {});
  void append(const Text& other);
  Text slice(std::size_t begin, std::size_t end) const;
  Text trimmed() const;
  bool empty() const { return plain.empty(); }

  bool operator==(const Text&) const = default;
};

}  // namespace bifolio
