// The recogniser reads 412⁴ as 4124. The ink tells them apart: a script is both small and off the baseline,
// while a digit of a bent line is only off it, and a faded one only small. A word's shapes are matched to its
// characters by counting, so nothing changes unless the count comes out.
#include "vision/marks/scripts.h"

#include <algorithm>
#include <ranges>

#include "model/unicode.h"
#include "vision/ink.h"
#include "vision/pixels.h"
#include "vision/statistics.h"

namespace bifolio::vision {
namespace {

constexpr float kSmallestEm = 14;  // Pixels. In smaller type, one of them is as much as a script's shift.
constexpr float kSureWord = 0.75F;

// In ems.
constexpr float kContext = 2.5F, kMargin = 0.2F;
constexpr float kSpeck = 0.09F;
constexpr float kLowestLetter = 0.36F;
constexpr float kBaselineError = 0.13F;
constexpr float kLowestScript = 0.3F, kHighestScript = 0.6F;
constexpr float kLeastLift = 0.2F, kLeastOvershoot = 0.04F, kLeastDrop = 0.09F;
constexpr float kScriptSize = 0.65F;

// As shares of the height of the letters beside it. Old-style figures hang too, but are larger.
constexpr float kSubscriptTop = 0.66F, kScriptHeight = 0.85F;
constexpr float kWidestDigit = 1.05F;  // Of its height. A wider shape is several that touch.

enum class Level : std::int8_t { lowered = -1, normal, raised };

// From left to right. Pieces that lie above each other, as those of "i" and "%" do, are one shape.
std::vector<Box> shapes_in(const cv::Rect& area, const cv::Mat& upright, float em) {
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(ink_mask(grey_of(upright(area))), outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  std::vector<Box> pieces, shapes;
  for (const auto& outline : outlines) {
    const cv::Rect rect = cv::boundingRect(outline);
    const bool is_cut = rect.y == 0 || rect.br().y == area.height;  // A border, or of another line.
    const bool is_rule = rect.width > kContext * em && rect.height < kLowestScript * em;
    if (!is_cut && !is_rule && std::max(rect.width, rect.height) > kSpeck * em)
      pieces.push_back(box_of(rect + area.tl()));
  }
  std::ranges::sort(pieces, {}, &Box::left);
  for (const Box& piece : pieces) {
    if (!shapes.empty() &&
        2 * x_overlap(shapes.back(), piece) > std::min(shapes.back().width(), piece.width())) {
      shapes.back() = unite(shapes.back(), piece);
    } else {
      shapes.push_back(piece);
    }
  }
  return shapes;
}

// The letters and digits around a word that stand on its line.
struct Body {
  float baseline = 0, height = 0;
};

Body body_of(std::span<const Box> shapes, const Run& run) {
  std::vector<Sample> feet, heights;
  for (const Box& shape : shapes) {
    if (shape.height() < kLowestLetter * run.size ||
        std::abs(shape.bottom - run.baseline) > kBaselineError * run.size)
      continue;
    feet.push_back({shape.bottom});
    heights.push_back({shape.height()});
  }
  return {median(std::move(feet)), quantile(std::move(heights), 0.9F)};
}

Level level_of(const Box& shape, Body body, float em) {
  const float top = body.baseline - shape.top, lift = body.baseline - shape.bottom;
  if (shape.height() < kLowestScript * em || shape.height() > kHighestScript * em) return Level::normal;
  if (lift >= kLeastLift * em && top >= body.height + kLeastOvershoot * em) return Level::raised;
  const bool hangs = -lift >= kLeastDrop * em && top <= kSubscriptTop * body.height;
  return hangs && shape.height() <= kScriptHeight * body.height ? Level::lowered : Level::normal;
}

// Where letters touch, there are fewer shapes than characters, and only the word's end can be matched. Digits
// that touch could hide that a script was not read at all.
bool can_match(std::span<const Box> shapes, std::u32string_view text) {
  if (shapes.size() >= text.size()) return shapes.size() == text.size();
  const auto tail = std::views::zip(shapes | std::views::reverse, text | std::views::reverse);
  for (const auto [shape, c] : tail) {
    if (is_letter(c)) return true;
    if (is_digit(c) && shape.width() > kWidestDigit * shape.height()) return false;
  }
  return false;
}

struct Character {
  char32_t c = 0;
  Level level = Level::normal;
  Box shape;
};

// Empty if the word has no script.
std::vector<Character> characters_of(const Run& run, const Box& line, const cv::Mat& upright) {
  const float em = run.size;
  const cv::Rect area =
      pixels_of(intersect(run.box.grown(kContext * em, em), line.grown(kMargin * em, kMargin * em)), upright);
  if (area.height < kSmallestEm) return {};
  std::vector<Box> shapes = shapes_in(area, upright, em);
  const Body body = body_of(shapes, run);
  std::erase_if(shapes, [&](const Box& shape) { return 2 * x_overlap(shape, run.box) < shape.width(); });
  const std::u32string text = to_utf32(run.text);
  if (body.height == 0 || !can_match(shapes, text)) return {};

  std::vector<Character> characters;
  for (const char32_t c : text) characters.push_back({c});
  const std::size_t joined = text.size() - shapes.size();
  for (std::size_t i = text.size(); i-- > joined;) {
    if (joined > 0 && is_letter(text[i])) break;
    characters[i].shape = shapes[i - joined];
    if (text[i] >= '0' && text[i] <= '9') characters[i].level = level_of(characters[i].shape, body, em);
  }
  for (std::size_t i = 0; i < text.size(); ++i) {
    const Level before = i > 0 ? characters[i - 1].level : Level::normal;
    const bool has_base = i > 0 && (is_letter(text[i - 1]) || text[i - 1] == ')' || before == Level::lowered);
    if (characters[i].level == Level::lowered && !has_base) characters[i].level = Level::normal;
    // As in 10⁻³, and in a list of notes.
    const bool leads_on = i + 1 < text.size() && characters[i + 1].level == Level::raised;
    if (leads_on && std::u32string_view(U"-−–,").contains(text[i]) && !characters[i].shape.empty() &&
        characters[i].shape.bottom < characters[i + 1].shape.bottom + kLeastLift * em &&
        (before == Level::raised || characters[i].shape.bottom < body.baseline - kLowestLetter * em))
      characters[i].level = Level::raised;
  }
  if (std::ranges::all_of(characters, [](const Character& c) { return c.level == Level::normal; })) return {};
  return characters;
}

void add_parts(const Run& word, std::span<const Character> characters, std::vector<Run>& runs) {
  const auto share_level = [](const Character& a, const Character& b) { return a.level == b.level; };
  float left = word.box.left;
  for (const auto part : std::views::chunk_by(characters, share_level)) {
    Run& run = runs.emplace_back(word);
    run.text = to_utf8(std::u32string(std::from_range, part | std::views::transform(&Character::c)));
    run.space_before = part.begin() == characters.begin() && word.space_before;
    run.box.left = left;
    left = run.box.right = part.end() == characters.end() ? word.box.right : part.end()->shape.left;
    if (part.front().level == Level::normal) continue;
    run.size *= kScriptSize;
    run.baseline = part.back().shape.bottom;
  }
}

// A line as it was read has no styles, so there the scripts are Unicode's.
void respell(ScannedLine& line, const std::string& word, std::span<const Character> characters) {
  constexpr std::u32string_view kPlain = U"0123456789-−–", kRaised = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻",
                                kLowered = U"₀₁₂₃₄₅₆₇₈₉";
  std::string spelled;
  for (const auto& [c, level, shape] : characters) {
    const bool stays = level == Level::normal || !kPlain.contains(c);
    append_utf8(spelled, stays ? c : (level == Level::raised ? kRaised : kLowered)[kPlain.find(c)]);
  }
  const auto known = std::ranges::find(line.words, word, &ScannedWord::text);
  const std::size_t place = (" " + line.text + " ").find(" " + word + " ");
  if (known == line.words.end() || place == std::string::npos) return;
  known->text = spelled;
  line.text.replace(place, word.size(), spelled);
}

bool may_have_script(const Run& run) {
  return run.direction == Direction::right && run.scanned_line != kNone && run.size >= kSmallestEm &&
         run.confidence >= kSureWord && run.text.find_first_of("0123456789") != std::string::npos &&
         !is_right_to_left(first_code_point(run.text));
}

}  // namespace

void split_scripts(const cv::Mat& upright, PageContent& page) {
  std::vector<Run> runs;
  const auto share_line = [](const Run& a, const Run& b) { return a.scanned_line == b.scanned_line; };
  for (const auto words : std::views::chunk_by(page.runs, share_line)) {
    for (const Run& word : words) {
      const Box line{words.front().box.left, word.box.top, words.back().box.right, word.box.bottom};
      const auto characters =
          may_have_script(word) ? characters_of(word, line, upright) : std::vector<Character>();
      if (characters.empty()) {
        runs.push_back(word);
      } else {
        add_parts(word, characters, runs);
        respell(page.scanned_lines[word.scanned_line], word.text, characters);
      }
    }
  }
  page.runs = std::move(runs);
}

}  // namespace bifolio::vision
