#include "layout/math/scanned/formulas.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "layout/lines.h"
#include "layout/math/atom.h"
#include "layout/math/parse.h"
#include "layout/math/scanned/clusters.h"
#include "model/scanned_math.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

using tex::Role;

constexpr float kLikely = 0.5f;               // A confidence.
constexpr float kLegibleShare = 0.6f;         // Of the symbols. With fewer likely ones, it is a drawing.
constexpr float kWordReach = 2.5f;            // Ems from a formula to the words of its line.
constexpr float kOneLine = 3, kTallest = 10;  // Ems.
constexpr int kWeakForSure = 12;              // A dictionary's italics and signs make far more.
constexpr int kMostWordsInside = 3;           // Such as the "if" of each case.
constexpr float kLabelGap = 0.3f;             // Ems.
constexpr float kQuads = 2.6f;                // Ems between the parts of one display.

enum class Evidence : std::uint8_t { none, weak, sure };

// As in a text layer, a lone letter is a formula only on a page that has a surer one, and numbers never are.
Evidence evidence_in(const Symbols& symbols, float em) {
  int likely = 0, variables = 0, letters = 0, operators = 0, relations = 0, structures = 0;
  for (const Run& symbol : symbols) {
    if (symbol.confidence < kLikely) continue;
    const char32_t c = first_code_point(symbol.text);
    const Role role = tex::role_of(tex::plain_letter(c).c);
    ++likely;
    letters += role == Role::letter;
    variables += role == Role::letter && c >= 0x80;
    operators += role == Role::binary && c != '-';
    relations += role == Role::relation && c != ':';
    structures += is_stretchy(symbol) || (is_bar(symbol) && symbols.size() > 2) ||
                  (symbol.size < kSmaller * em && variables > 0);
  }
  if (symbols.size() == 1 && tex::plain_letter(first_code_point(symbols[0].text)).face == tex::Face::bold)
    return Evidence::none;
  if (likely < kLegibleShare * symbols.size() || symbols.size() > kMostAtoms) return Evidence::none;
  const float mean =
      std::ranges::fold_left(symbols | std::views::transform(&Run::confidence), 0.f, std::plus{}) /
      symbols.size();
  const bool is_algebra =
      relations > 0 && (variables > 1 || (variables > 0 && structures > 0) || (letters > 1 && operators > 0));
  const bool is_expression = variables > 1 && 2 * variables > letters && operators + structures > 1;
  if ((is_algebra || is_expression) && mean > kSureOfFormula) return Evidence::sure;
  return variables > 0 || (relations > 0 && (letters > 0 || operators > 0)) || (structures > 0 && letters > 0)
             ? Evidence::weak
             : Evidence::none;
}

bool is_made_of(const Run& word, const Symbols& symbols) {
  const Box core = word.box.grown(0, -word.box.height() / 8);
  return std::ranges::any_of(
      symbols, [&](const Run& symbol) { return !is_bar(symbol) && core.contains(symbol.box.center()); });
}

// Whether the symbols say what it says. The detector finds the parts of a tall formula twice over, and places
// them roughly.
bool is_scrap_of(const Run& run, const Symbols& symbols) {
  const std::u32string text = to_utf32(run.text);
  const bool is_stop = std::ranges::none_of(text, is_letter) && std::ranges::none_of(text, is_digit);
  const Box reach =
      is_stop ? run.box.grown(run.size / 2, 0) : run.box.grown(-run.size / 20, -run.box.height() / 8);
  const auto touches = [&](const Run& symbol) { return !intersect(reach, symbol.box).empty(); };
  return is_made_of(run, symbols) || (std::ranges::count_if(text, is_letter) < 2 && text != U"a" &&
                                      std::ranges::any_of(symbols, touches));
}

// Gives the sentence back its punctuation and its brackets.
Symbols take_ending(Symbols& symbols) {
  int depth = 0;
  for (const Run& symbol : symbols) depth += (symbol.text == "(") - (symbol.text == ")");
  Symbols ending;
  while (symbols.size() > 1) {
    const std::string& last = symbols.back().text;
    const bool is_stop = last == "," || last == ";" || last == ":" || last == "-" ||
                         (last == "." && symbols.end()[-2].text != ".");
    if (!is_stop && (last != ")" || depth++ >= 0)) break;
    ending.insert(ending.begin(), symbols.back());
    symbols.pop_back();
  }
  return ending;
}

// The "12." or the "(3)" before an exercise.
Symbols take_label(Symbols& symbols) {
  const bool bracketed = symbols[0].text == "(";
  const auto digits = symbols.begin() + bracketed;
  const auto stop =
      std::find_if(digits, symbols.end(), [](const Run& symbol) { return role_of(symbol) != Role::digit; });
  if (stop == digits || symbols.end() - stop < 2 || stop->text != (bracketed ? ")" : ".") ||
      stop[1].box.left - stop->box.right < kLabelGap * stop->size ||
      (bracketed && role_of(stop[1]) == Role::relation))
    return {};
  Symbols label(symbols.begin(), stop + 1);
  symbols.erase(symbols.begin(), stop + 1);
  return label;
}

// The ruled tables, each as the boxes of its level rules with the borders that they meet.
std::vector<Box> find_grids(std::span<const Box> rules, float em) {
  std::vector<Box> grids;
  if (rules.size() > kMostAtoms) return grids;
  for (const Box& rule : rules) {
    if (rule.width() < rule.height()) continue;
    Box grid = rule;
    int borders = 0;
    for (const Box& border : rules) {
      if (border.height() < kOneLine * em / 3 || border.height() < border.width() ||
          intersect(border.grown(em / 4, em / 4), rule).empty())
        continue;
      grid = unite(grid, border);
      ++borders;
    }
    if (borders > 1) grids.push_back(grid.grown(em / 4, em / 4));
  }
  return grids;
}

class Settler {
 public:
  explicit Settler(PageContent& page) : page_(page), tex_font_(page.fonts.size()) {
    const auto symbols = std::ranges::stable_partition(
        page.runs, [&](const Run& run) { return run_font(page, run).name != kSymbolFont; });
    symbols_.assign_range(symbols | std::views::as_rvalue);
    page.runs.erase(symbols.begin(), symbols.end());
    std::erase_if(symbols_, std::not_fn(is_usable));
    for (const Run& symbol : symbols_) em_ = std::max(em_, symbol.size);
    for (const Run& run : page.runs)
      if (!is_scrap_of(run, symbols_)) words_.push_back(&run);
    grids_ = find_grids(page.rules, em_);
    page.fonts.push_back({.math = true});
  }

  std::vector<ScannedFormula> settle() && {
    std::vector<Symbols> clusters = cluster_symbols(symbols_, words_, em_);
    std::erase_if(clusters, [&](const Symbols& cluster) { return is_drawing(cluster); });
    const auto evidence = [&](const Symbols& cluster) { return evidence_in(cluster, em_); };
    const auto sure = std::ranges::count(clusters, Evidence::sure, evidence);
    const bool has_mathematics = sure * kWeakForSure > std::ranges::count(clusters, Evidence::weak, evidence);
    std::erase_if(clusters, [&](const Symbols& cluster) {
      return !has_mathematics || evidence(cluster) == Evidence::none;
    });
    // Borders and shading pass for signs, and cells hold little but numbers, which the line recogniser reads
    // well.
    std::erase_if(clusters, [&](const Symbols& cluster) {
      return is_in_grid(cluster) && evidence(cluster) != Evidence::sure;
    });
    Symbols used(std::from_range, clusters | std::views::join);
    std::vector<const Run*> text;
    for (const Run& run : page_.runs)
      if (!is_scrap_of(run, used)) text.push_back(&run);

    std::vector<ScannedFormula> displays;
    for (Symbols& cluster : clusters) {
      const Symbols label = take_label(cluster);
      ScannedFormula formula = transcribe(cluster);
      if (formula.tex.empty()) continue;
      const Run* word = word_beside(formula, text);
      if (!word && label.empty() && !is_in_grid(cluster) && cluster.size() > 2) {
        displays.push_back(std::move(formula));
      } else {
        add_inline(label, std::move(cluster), formula, word);
      }
    }
    add_displays(std::move(displays));
    if (std::ranges::any_of(text, [&](const Run* run) { return is_misread_formula(*run); }))
      page_.notices.push_back({Notice::Kind::doubtful,
                               "Some symbols could not be read as a formula, and are given as text. View the "
                               "page to check them."});
    replace_runs(text);
    return std::move(formulas_);
  }

 private:
  bool is_in_grid(const Symbols& cluster) const {
    const Point middle = cluster[cluster.size() / 2].box.center();
    return std::ranges::any_of(grids_, [&](const Box& grid) { return grid.contains(middle); });
  }

  // The frame of a screen or the axes of a chart tie unsure marks together, around words.
  bool is_drawing(const Symbols& cluster) const {
    Box box;
    for (const Run& symbol : cluster) box = unite(box, symbol.box);
    if (box.height() < kOneLine * em_) return false;
    const auto is_inside = [&](const Run* word) { return box.contains(word->box); };
    const auto is_sure = [](const Run& symbol) {
      return symbol.confidence > kSureOfFormula && !is_bar(symbol);
    };
    return box.height() > kTallest * em_ || std::ranges::count_if(words_, is_inside) > kMostWordsInside ||
           2 * std::ranges::count_if(cluster, is_sure) < std::ssize(cluster);
  }

  bool is_misread_formula(const Run& run) const {
    return is_scanned(run) && run.confidence < kSureOfFormula &&
           reads_like_formula(page_.scanned_lines.at(run.scanned_line).text);
  }

  // The nearest on its line that is no equation's number.
  const Run* word_beside(const ScannedFormula& formula, std::span<const Run* const> text) const {
    const Run* nearest = nullptr;
    for (const Run* word : text) {
      const bool is_number =
          word->text.starts_with('(') && word->text.ends_with(')') && !word->text.ends_with(".)");
      if (is_number || word->direction != Direction::right || word->box.top > formula.axis ||
          word->box.bottom < formula.axis)
        continue;
      if (x_overlap(word->box, formula.box) >
          (nearest ? x_overlap(nearest->box, formula.box) : -kWordReach * em_))
        nearest = word;
    }
    return nearest;
  }

  void add_inline(const Symbols& label, Symbols symbols, const ScannedFormula& whole, const Run* word) {
    const Symbols ending = take_ending(symbols);
    const ScannedFormula formula = ending.empty() ? whole : transcribe(symbols);
    note(formula);
    const Run line =
        word ? *word : Run{.baseline = whole.axis + kAxisHeight * em_, .size = em_, .scanned_line = 0};
    std::vector<Run>& place =
        inserted_[word ? word - page_.runs.data() + (word->box.center().x < formula.box.center().x)
                       : page_.runs.size()];
    const auto add = [&](const std::string& text, const Box& ink, int font, bool space_before) {
      place.push_back({.text = text,
                       .box = unite(ink, {ink.left, line.baseline - line.size / 2, ink.right, line.baseline}),
                       .baseline = line.baseline,
                       .size = line.size,
                       .font = font,
                       .space_before = space_before,
                       .scanned_line = line.scanned_line,
                       .confidence = formula.confidence});
    };
    for (const Run& symbol : label) add(symbol.text, symbol.box, 0, &symbol == label.data());
    add(formula.tex, formula.box, tex_font_, true);
    for (const Run& symbol : ending) add(symbol.text, symbol.box, line.font, false);
  }

  void add_displays(std::vector<ScannedFormula> displays) {
    std::ranges::sort(displays, {}, [](const ScannedFormula& display) { return display.box.left; });
    for (auto first = displays.begin(); first != displays.end(); ++first) {
      if (first->tex.empty()) continue;
      for (ScannedFormula& next : std::ranges::subrange(first + 1, displays.end())) {
        if (next.tex.empty() || std::abs(next.axis - first->axis) > em_ / 3 ||
            next.box.left - first->box.right > kQuads * em_ ||
            !(std::string_view(",;").contains(first->tex.back()) || next.tex.starts_with('=')))
          continue;
        first->tex += " \\quad " + std::exchange(next.tex, "");
        first->box = unite(first->box, next.box);
        first->confidence = std::min(first->confidence, next.confidence);
      }
      note(*first);
      std::erase_if(page_.regions, [&](const Region& region) {
        return region.kind == Region::Kind::formula && region.text.empty() &&
               region.box.contains(first->box.center());
      });
      page_.regions.push_back({.kind = Region::Kind::formula,
                               .box = first->box,
                               .confidence = first->confidence,
                               .text = first->tex});
    }
  }

  // A formula's bars are no rules of a table, and its tall signs no picture.
  void note(const ScannedFormula& formula) {
    const Box reach = formula.box.grown(em_ / 2, em_ / 2);
    std::erase_if(page_.rules, [&](const Box& rule) { return reach.contains(rule); });
    std::erase_if(page_.drawings, [&](const Box& drawing) { return reach.contains(drawing); });
    std::erase_if(page_.regions, [&](const Region& region) {
      return region.kind == Region::Kind::figure && reach.contains(region.box);
    });
    formulas_.push_back(formula);
  }

  void replace_runs(std::span<const Run* const> text) {
    std::vector<Run> runs;
    const auto insert_up_to = [&](std::size_t place) {
      for (auto at = inserted_.begin(); at != inserted_.end() && at->first <= place;
           at = inserted_.erase(at)) {
        if (at->first < page_.runs.size())
          std::ranges::stable_sort(at->second, {}, [](const Run& run) { return run.box.left; });
        runs.append_range(at->second);
      }
    };
    for (const Run* run : text) {
      insert_up_to(run - page_.runs.data());
      runs.push_back(*run);
    }
    insert_up_to(page_.runs.size());
    page_.runs = std::move(runs);
  }

  PageContent& page_;
  int tex_font_;
  Symbols symbols_;
  std::vector<const Run*> words_;
  std::vector<Box> grids_;
  float em_ = 0;
  std::map<std::size_t, std::vector<Run>> inserted_;  // By the run that they come before.
  std::vector<ScannedFormula> formulas_;
};

}  // namespace

bool has_scanned_symbols(const PageContent& page) {
  return std::ranges::contains(page.fonts, kSymbolFont, &Font::name);
}

std::vector<ScannedFormula> settle_scanned_formulas(PageContent& page) { return Settler(page).settle(); }

}  // namespace bifolio::layout
