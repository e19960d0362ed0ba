// The finders of figures and formulas propose from the analysis alone. Each candidate for a table is judged
// with those proposals in view, so that the text of a rejected one is still free for the next. A figure or a
// formula then stands unless something surer has its place.
#include "layout/resolve.h"

#include <algorithm>
#include <ranges>

#include "layout/figures/figures.h"
#include "layout/math/math.h"
#include "layout/sideways.h"
#include "layout/tables/tables.h"

namespace bifolio::layout {
namespace {

constexpr float kWithin = 0.75f, kMostly = 0.5f;  // Of an area.

constexpr std::size_t kMostRivals = 1000;  // Each candidate is compared with each.

// What is settled so far.
struct Settled {
  const PageAnalysis& analysis;
  std::vector<Claim> claims;
  std::vector<bool> taken = std::vector<bool>(analysis.page.runs.size());

  void add(Claim claim) {
    for (const int id : claim.runs) taken[id] = true;
    claims.push_back(std::move(claim));
  }
  bool holds_any(RunIds runs) const {
    return std::ranges::any_of(runs, [&](int id) { return taken[id]; });
  }
  // The share of the box that blocks of a kind cover.
  float cover(const Box& box, BlockKind kind) const {
    const float reach = analysis.em / 2;
    float share = 0;
    for (const Claim& claim : claims | std::views::take(kMostRivals))
      if (claim.block.kind == kind) share += share_inside(box, claim.block.box.grown(reach, reach));
    return share;
  }
};

struct FormulaCase {
  const Claim& formula;
  const Settled& settled;
  std::span<const FigureCandidate> figures;
};

// By its axis or its caption.
bool is_vouched_for(const FigureCandidate& figure) {
  return figure.kind == BlockKind::chart || figure.rule == kOverCaption;
}

// The ink of a scanned formula may pass for a figure, but for none that is vouched for or larger than it.
bool labels_figure(const FormulaCase& it) {
  const Box& box = it.formula.block.box;
  return std::ranges::any_of(it.figures | std::views::take(kMostRivals), [&](const FigureCandidate& figure) {
    const auto is_in_formula = [&](const TextLine* label) {
      return std::ranges::contains(it.formula.runs, label->runs[0]);
    };
    if (!figure.bounds().contains(box.center())) return false;
    return (it.settled.analysis.origin == Origin::ocr && is_vouched_for(figure)) ||
           (share_inside(figure.art, box) < kMostly && std::ranges::any_of(figure.labels, is_in_formula));
  });
}

// The runs of one that was read from its symbols are gone, but for its number. Nothing else could hold its
// text.
bool has_no_other_reading(const FormulaCase& it) {
  const Block& block = it.formula.block;
  return block.origin == Origin::ocr && !block.text.empty() &&
         it.formula.runs.size() <= !block.description.empty();
}

constexpr Rule<FormulaCase> kFormulaRules[] = {
    {"formula.scanned", true, has_no_other_reading},
    {"not_formula.in_table", false, [](auto& it) { return it.settled.holds_any(it.formula.runs); }},
    {"not_formula.label", false, labels_figure},
    {"formula.displayed", true, otherwise},
};

struct FigureCase {
  const FigureCandidate& figure;
  const Settled& settled;
};

bool is_tagged(const FigureCase& it) {
  return std::ranges::any_of(it.settled.analysis.tagged, [&](const Claim& claim) {
    return claim.block.kind != BlockKind::paragraph &&
           share_inside(it.figure.bounds(), claim.block.box) > kMostly;
  });
}

// Any other figure stands for the reason that proposed it.
constexpr Rule<FigureCase> kFigureRules[] = {
    {"seal.ink", true, [](auto& it) { return it.figure.kind == BlockKind::seal; }},
    {"not_figure.table", false,
     [](auto& it) { return it.settled.cover(it.figure.art, BlockKind::table) > kMostly; }},
    {"not_figure.formula", false,
     [](auto& it) { return it.settled.cover(it.figure.art, BlockKind::formula) > kWithin; }},
    {"not_figure.tagged", false, is_tagged},
};

}  // namespace

std::vector<Claim> resolve(const PageAnalysis& analysis, std::vector<int>& sideways, Caption outer_caption) {
  const Trace trace = analysis.trace;
  std::vector<FigureCandidate> figures = propose_figures(analysis);
  std::vector<Claim> formulas = propose_formulas(analysis);
  Rivals rivals{.formulas = formulas, .outer_caption = outer_caption};
  for (const FigureCandidate& figure : figures)
    if (is_vouched_for(figure)) rivals.charts.push_back(figure.bounds());

  Settled settled{analysis};
  for (Claim& table : find_tables(analysis, sideways, rivals)) settled.add(std::move(table));
  remove_claimed(sideways, settled.claims);
  for (Claim& table : find_sideways_tables(analysis.page, sideways, trace)) settled.add(std::move(table));

  for (Claim& formula : formulas) {
    const auto* rule = decide(kFormulaRules, FormulaCase{formula, settled, figures});
    if (!rule->verdict) {
      trace.reject(formula.block.box, rule->name);
      continue;
    }
    trace.note(formula.block, rule->name);
    settled.add(std::move(formula));
  }
  for (FigureCandidate& figure : figures) {
    std::erase_if(figure.labels, [&](const TextLine* label) { return settled.holds_any(label->runs); });
    if (const auto* rule = decide(kFigureRules, FigureCase{figure, settled}); rule && !rule->verdict) {
      trace.reject(figure.art, rule->name);
      continue;
    }
    Claim claim = claim_of(analysis, figure);
    absorb_sideways(analysis.page, sideways, claim.block);
    trace.note(claim.block, figure.rule);
    settled.add(std::move(claim));
  }
  return std::move(settled.claims);
}

}  // namespace bifolio::layout
