#include "vision/tables/letter_boxes.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>

#include "model/unicode.h"

namespace bifolio::vision {
namespace {

// In ems.
constexpr float kTallest = 2.5F, kNarrowest = 0.7F, kWidest = 2;
constexpr float kSlack = 0.35F;
constexpr float kOnDivider = 0.2F;

constexpr std::size_t kFewestDividers = 3, kFewestBoxes = 4, kMostRules = 1000;

struct Comb {
  Box field;
  float pitch = 0;

  std::size_t boxes() const { return std::lround(field.width() / pitch); }
  // To the nearest place where a divider belongs. Those inside a line of text are seldom found.
  float distance(float x) const { return std::abs(std::remainder(x - field.left, field.width() / boxes())); }
};

// The short, evenly spaced dividers that hang from a rule.
std::optional<Comb> comb_under(const Box& rule, std::span<const Box> rules, float em) {
  Comb comb{rule, INFINITY};
  std::vector<float> dividers;
  for (const Box& other : rules) {
    if (other.width() > other.height() || !rule.grown(em / 2, em / 2).contains(Point{other.left, other.top}))
      continue;
    if (other.height() > kTallest * em) return {};
    dividers.push_back(other.center().x);
    comb.field.bottom = std::max(comb.field.bottom, other.bottom);
  }
  if (dividers.size() < kFewestDividers) return {};
  std::ranges::sort(dividers);
  for (const auto [left, right] : dividers | std::views::pairwise)
    if (right - left > kNarrowest * em) comb.pitch = std::min(comb.pitch, right - left);
  if (comb.pitch > kWidest * em || comb.boxes() < kFewestBoxes) return {};
  const auto is_in_place = [&](float x) { return comb.distance(x) < kSlack * em; };
  return std::ranges::all_of(dividers, is_in_place) ? std::optional(comb) : std::nullopt;
}

// OCR reads a divider as a letter now and then.
bool is_divider(const Run& run, const Comb& comb) {
  return run.text.size() == 1 && std::string_view("|Il1[]").contains(run.text) &&
         comb.distance(run.box.center().x) < kOnDivider * run.size;
}

void join(const Comb& comb, PageContent& content, float em) {
  const Box& field = comb.field;
  std::vector<Run*> letters;
  for (Run& run : content.runs)
    if (field.contains(run.box.center()) && !is_divider(run, comb)) letters.push_back(&run);
  if (letters.empty()) return;
  std::ranges::sort(letters, {}, [](const Run* run) { return run->box.left; });
  Run word = **std::ranges::min_element(letters, {}, &Run::size);  // A divider makes its line look taller.
  word.text.clear();
  word.box.left = letters.front()->box.left;
  word.box.right = letters.back()->box.right;
  for (const auto [i, letter] : std::views::enumerate(letters)) {
    const bool after_empty_box = i > 0 && letter->box.left - letters[i - 1]->box.right > comb.pitch + em / 2;
    word.text += (after_empty_box ? " " : "") + letter->text;
    word.confidence = std::min(word.confidence, letter->confidence);
  }
  std::erase(word.text, '|');
  if (word.text.empty() || count_code_points(word.text) > comb.boxes()) return;  // These are a table's cells.
  const auto is_inside = [&](const Run& run) { return field.contains(run.box.center()); };
  const auto first = std::ranges::find_if(content.runs, is_inside) - content.runs.begin();
  std::erase_if(content.runs, is_inside);
  content.runs.insert(content.runs.begin() + first, std::move(word));
  std::erase_if(content.rules, [&](const Box& rule) { return field.grown(em / 2, em / 2).contains(rule); });
}

}  // namespace

void join_letter_boxes(PageContent& content, float em) {
  if (content.rules.size() > kMostRules) return;
  for (const std::vector<Box> rules = content.rules; const Box& rule : rules)
    if (const auto comb = rule.width() > rule.height() ? comb_under(rule, rules, em) : std::nullopt)
      join(*comb, content, em);
}

}  // namespace bifolio::vision
