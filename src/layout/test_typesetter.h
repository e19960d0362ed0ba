// Sets text on a page for the tests of layout. Every character is half an em wide.
#pragma once

#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "layout/layout.h"
#include "model/unicode.h"

namespace bifolio::layout {

enum TestFont : int { kRoman, kBold, kItalic, kMono };

struct TestType {
  float size = 10;
  int font = kRoman;
  float indent = 0;  // Of the first line of a paragraph.
};

class Typesetter {
 public:
  explicit Typesetter(int number = 1) {
    page.number = number;
    page.width = 600;
    page.height = 800;
    page.frame = {0, 0, 600, 800};
    page.fonts = {{"Roman"},
                  {.name = "Bold", .bold = true},
                  {.name = "Italic", .italic = true},
                  {.name = "Mono", .monospace = true}};
  }

  // Returns where the line ends. A space at the start of `text` separates it from the run before.
  float line(float x, float baseline, std::string_view text, TestType type = {}) {
    bool space = false;
    for (const auto part : std::views::split(text, ' ')) {
      const std::string word(part.begin(), part.end());
      x += space * type.size / 2;
      const float right = x + width_of(word, type);
      if (!word.empty())
        page.runs.push_back({.text = word,
                             .box = {x, baseline - 0.8f * type.size, right, baseline + 0.2f * type.size},
                             .baseline = baseline,
                             .size = type.size,
                             .font = type.font,
                             .space_before = space});
      x = right;
      space = true;
    }
    return x;
  }

  // Wraps the text between `left` and `right`, and returns the baseline of the line after it.
  float paragraph(float left, float right, float baseline, std::string_view text, TestType type = {}) {
    for (float x = left + type.indent; !text.empty(); x = left, baseline += 1.2f * type.size) {
      const auto room = static_cast<std::size_t>(2 * (right - x) / type.size);
      const std::size_t end = text.size() <= room ? text.size() : text.rfind(' ', room);
      line(x, baseline, text.substr(0, end), type);
      text = trimmed(text.substr(end));
    }
    return baseline;
  }

  // Makes it what OCR would give: lines from top to bottom, each on its own, with sizes that waver.
  void scan() {
    std::ranges::stable_sort(page.runs, {}, &Run::baseline);
    for (Run& run : page.runs) {
      if (!run.space_before) page.scanned_lines.emplace_back();
      run.scanned_line = static_cast<int>(page.scanned_lines.size()) - 1;
      run.size *= 1 + 0.06f * static_cast<float>(run.scanned_line % 3 - 1);
    }
  }

  PageContent page;

 private:
  static float width_of(std::string_view word, TestType type) {
    return count_code_points(word) * type.size / 2;
  }
};

// Running text that opens with `first` and holds about ten words for each of `sentences`.
inline std::string prose(std::string_view first, int sentences = 4) {
  std::string text(first);
  for (int i = 0; i < sentences; ++i) text += " the tide turns and the boats swing slowly on their lines,";
  return text + " and so it ends.";
}

// The page as a document of its own gives it.
inline Page read_alone(const PageContent& content, Explain explain = Explain::no) {
  Document document{.page_count = 1, .pages = {lay_out(content, explain)}};
  assemble(document);
  return std::move(document.pages[0]);
}

// The page pass alone, with the markers taken out of the text.
inline Page blocks_of(const PageContent& content) {
  Page page = lay_out(content);
  strip_markers(page);
  return page;
}

inline std::vector<std::string> texts_of(const Page& page) {
  return page.blocks | std::views::transform([](const Block& block) { return block.text.plain; }) |
         std::ranges::to<std::vector>();
}

// The first word of each block.
inline std::string openings_of(const Page& page) {
  std::string words;
  for (const std::string& text : texts_of(page))
    words += (words.empty() ? "" : " ") + text.substr(0, text.find(' '));
  return words;
}

}  // namespace bifolio::layout
