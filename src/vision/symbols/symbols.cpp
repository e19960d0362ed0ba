// The line recogniser reads words well, and cannot read what is stacked, raised or Greek. So on a page of
// mathematics, the ink that is left when the words are taken away is read again, one symbol at a time.
#include "vision/symbols/symbols.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "model/scanned_math.h"
#include "model/tex.h"
#include "model/unicode.h"
#include "vision/pixels.h"
#include "vision/statistics.h"
#include "vision/symbols/prose.h"
#include "vision/symbols/segment.h"

namespace bifolio::vision {
namespace {

constexpr float kReach = 3;  // Heights of a lone formula's line, within which the ink is read.
constexpr std::size_t kFewestWords = 3;
constexpr std::size_t kMostBlots = 5000;
constexpr float kMostPixels = 25e6;
constexpr float kLetterHeight = 0.62F;  // Ems, of a usual blot.
constexpr float kEmError = 0.1F;        // More than this upsets the classifier.
constexpr float kSure = 0.8F;
constexpr float kRecurrence = 0.7F;  // The power of a count by which it raises the odds.
constexpr float kCrumb = 0.012F;     // Square ems of ink.
constexpr std::array kLevelSizes{1.F, 0.7F, 0.5F};

Box area_to_read(const PageContent& page) {
  Box area;
  int lines = 0;
  for (const ScannedLine& line : page.scanned_lines) {
    if (!reads_like_formula(line.text)) continue;
    const Box box = page.to_page.inverse()(bounds(line.quad));
    area = unite(area, box.grown(page.frame.width(), kReach * box.height()));
    ++lines;
  }
  return lines >= kLinesOfMathematics ? page.frame : intersect(area, page.frame);
}

// That of the words, or else one that suits the ink.
float guess_em(const cv::Mat& grey, std::span<const Run* const> words) {
  std::vector<Sample> sizes;
  for (const Run* word : words) sizes.push_back({word->size, word->box.width()});
  if (sizes.size() < kFewestWords) {
    sizes.clear();
    for (const Blot& blot : blots_of(ink_of_page(grey)))
      sizes.push_back({blot.rect.height / kLetterHeight, 1.F * std::min(blot.rect.width, blot.rect.height)});
  }
  return median(std::move(sizes));
}

// By the heights of letters. Most may be scripts, so the em is the largest size that a fair share of them
// have.
float measured_em(std::span<const Symbol> symbols) {
  constexpr std::pair<std::u32string_view, float> kHeights[] = {
      {U"acemnorsuvwxzαεκνπστω", 0.46F},
      {U"gpqyγημρχ", 0.66F},
      {U"0123456789bdhklABCDEFGHIKLMNOPRSTUVWXYZθλδΓΔΦΨΩ", 0.7F},
      {U"fβζξϕψ", 0.91F}};
  constexpr float kFairShare = 0.12F, kOneSize = 0.85F;
  std::vector<Sample> ems;
  for (const Symbol& symbol : symbols)
    for (const auto& [letters, height] : kHeights)
      if (symbol.probability > kSure && letters.contains(tex::plain_letter(symbol.character).c))
        ems.push_back({symbol.blot.rect.height / height});
  if (ems.empty()) return kSymbolEm;
  const float large = quantile(ems, 1 - kFairShare);
  std::erase_if(ems, [&](const Sample& em) { return em.value < kOneSize * large; });
  return median(std::move(ems));
}

// A page uses few symbols, over and over. So in doubt, a blot is one that others of its level surely are.
void favour_recurring(std::span<Symbol> symbols) {
  std::map<std::pair<char32_t, bool>, int> counts;
  for (const Symbol& symbol : symbols)
    counts[{symbol.character, symbol.level > 0}] += symbol.alternatives.size() == 1;
  for (Symbol& symbol : symbols) {
    const auto weighed = [&](const Alternative& it) {
      return it.odds * std::pow(counts[{it.character, symbol.level > 0}] + 0.5F, kRecurrence);
    };
    if (symbol.alternatives.size() < 2) continue;
    const char32_t likeliest = std::ranges::max(symbol.alternatives, {}, weighed).character;
    if (std::exchange(symbol.character, likeliest) != likeliest)
      symbol.probability = std::min(symbol.probability, kSure);
  }
}

class SymbolReader {
 public:
  SymbolReader(const cv::Mat& upright, const Box& area, const PageContent& page)
      : area_(pixels_of(area, upright)), grey_(grey_of(upright(area_))) {
    for (const auto& [run, is_prose] : std::views::zip(page.runs, find_prose(page)))
      (is_prose ? words_ : others_).push_back(&run);
  }

  std::vector<Run> read(Models& models, const std::stop_token& stop) {
    em_ = guess_em(grey_, words_);
    for (bool may_retry = true; em_ > 0 && grey_.total() * std::pow(kSymbolEm / em_, 2) < kMostPixels;
         may_retry = false) {
      cv::Mat ink = scaled_ink();
      const SymbolClassifier classifier(
          ink, [this](const cv::Rect& rect) { return hints_at(rect); }, models, stop);
      const std::vector<cv::Rect> bars = take_long_bars(ink);
      std::vector<Blot> blots = blots_of(ink);
      std::erase_if(blots, [&](const Blot& blot) { return is_in_word(blot.rect); });
      if (blots.size() > kMostBlots) break;
      std::vector<Symbol> symbols = classifier.classify(std::move(blots));
      const float error = measured_em(symbols) / kSymbolEm;
      if (may_retry && std::abs(error - 1) > kEmError) {
        em_ *= error;
        continue;
      }
      segment(symbols, classifier);
      favour_recurring(symbols);
      return runs_of(symbols, bars, error * em_);
    }
    return {};
  }

 private:
  Transform to_frame() const {
    return {.a = em_ / kSymbolEm, .d = em_ / kSymbolEm, .e = 1.F * area_.x, .f = 1.F * area_.y};
  }

  cv::Mat scaled_ink() const {
    cv::Mat scaled;
    const double scale = kSymbolEm / em_;
    const cv::Size size(std::max(kSymbolEm, 1.F * cvRound(grey_.cols * scale)),
                        std::max(kSymbolEm, 1.F * cvRound(grey_.rows * scale)));
    cv::resize(grey_, scaled, size, 0, 0, scale < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
    return ink_of_page(scaled);
  }

  bool is_in_word(const cv::Rect& rect) const {
    const Point middle = to_frame()(box_of(rect).center());
    return std::ranges::any_of(
        words_, [&](const Run* word) { return word->box.grown(em_ / 20, em_ / 20).contains(middle); });
  }

  std::u32string hints_at(const cv::Rect& rect) const {
    const Point middle = to_frame()(box_of(rect).center());
    std::u32string hints;
    for (const Run* run : others_)
      if (run->box.grown(0, em_ / 4).contains(middle)) hints += to_utf32(run->text);
    constexpr std::u32string_view kScripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉";
    for (char32_t& c : hints)
      if (const std::size_t at = kScripts.find(c); at != std::u32string_view::npos) c = U'0' + at % 10;
    return hints;
  }

  std::vector<Run> runs_of(std::span<const Symbol> symbols, std::span<const cv::Rect> bars, float em) const {
    std::vector<Run> runs;
    const auto add = [&](char32_t character, const cv::Rect& rect, float baseline, int level,
                         float confidence) {
      runs.push_back({.text = to_utf8(std::u32string_view(&character, 1)),
                      .box = to_frame()(box_of(rect)),
                      .baseline = to_frame()(Point{0, baseline}).y,
                      .size = kLevelSizes.at(level) * em,
                      .confidence = confidence});
    };
    for (const cv::Rect& bar : bars) add(kBarSymbol, bar, bar.y, 0, 1);
    for (const auto& [blot, character, probability, level, baseline, alternatives] : symbols) {
      const bool is_crumb =
          2 * probability < 1 && cv::countNonZero(blot.mask) < kCrumb * kSymbolEm * kSymbolEm;
      if (character == kSpeck || is_crumb) continue;
      cv::Rect rect = blot.rect;
      if (const cv::Rect bar = character == U'√' ? bar_of_radical(blot) : cv::Rect(); !bar.empty()) {
        add(kBarSymbol, bar, bar.y, level, probability);
        rect.width -= bar.width;
      }
      add(character, rect, baseline, level, probability);
    }
    for (const Run* run : others_)
      if (run->confidence > kSure) defer_to(*run, em, runs);
    return runs;
  }

  // The line recogniser reads upright letters better, which often touch. A name such as "sin" becomes one
  // symbol, and any other word none.
  void defer_to(const Run& word, float em, std::vector<Run>& runs) const {
    Box box = word.box;  // Up to its last letter, since it may take in an exponent that was not read.
    box.right = box.left;
    for (const Run& run : runs)
      if (word.box.contains(run.box.center()) && is_letter(first_code_point(run.text)))
        box.right = std::max(box.right, run.box.right);
    const auto letters =
        std::ranges::stable_partition(runs, [&](const Run& run) { return !box.contains(run.box.center()); });
    if (letters.empty()) return;
    if (tex::is_function(word.text)) {
      Run name = std::ranges::max(letters, {}, &Run::confidence);
      name.text = word.text;
      name.confidence = word.confidence;
      for (const Run& letter : letters) name.box = unite(name.box, letter.box);
      runs.erase(letters.begin(), letters.end());
      runs.push_back(std::move(name));
      return;
    }
    const auto is_upright = [&](const Run& run) { return run.size == em && run.text.size() == 1; };
    const std::u32string text = to_utf32(word.text);
    const bool is_worded = (text == U"a" && std::ranges::contains(words_, &word + 1)) ||
                           (text.size() > 1 && is_lower(text[1]) && std::ranges::all_of(text, is_letter));
    if (is_worded && std::ranges::all_of(letters, is_upright)) runs.erase(letters.begin(), letters.end());
  }

  cv::Rect area_;
  cv::Mat grey_;
  std::vector<const Run*> words_, others_;
  float em_ = 0;
};

}  // namespace

void add_symbols(const cv::Mat& upright, Models& models, PageContent& page, const std::stop_token& stop) {
  const Box area = area_to_read(page);
  if (pixels_of(area, upright).empty()) return;
  for (Run& run : SymbolReader(upright, area, page).read(models, stop)) {
    run.font = page.fonts.size();
    page.runs.push_back(std::move(run));
  }
  page.fonts.push_back({.name = std::string(kSymbolFont), .math = true});
}

}  // namespace bifolio::vision
