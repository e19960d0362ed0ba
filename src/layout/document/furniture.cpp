// Furniture is peeled from the edge of the page inward, row by row, and the first row that holds text ends
// it. Being furniture costs a block its place in the running
// text; only if its very words stand on another page too may it be left out altogether.
#include "layout/document/furniture.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "layout/document/margin_rules.h"
#include "layout/document/page_numbers.h"
#include "layout/document/recurrence.h"
#include "layout/layout.h"
#include "layout/numerals.h"
#include "layout/rules.h"
#include "layout/words.h"

namespace bifolio::layout {
namespace {

constexpr float kTallestPaper = 1.7f;  // Against its width. Anything taller is a till roll or a screenshot.

using enum MarginVerdict;

// In the proportions of a printed page, which a receipt or a cutting has only by chance.
bool is_paper(const Box& sheet) {
  constexpr float kLetter = 1.27f, kA4 = 1.45f;
  return sheet.height() > kLetter * sheet.width() && sheet.height() < kA4 * sheet.width();
}

// Pages that were printed from the web carry their number wherever the text ends.
bool is_closing_number(const Page& page, const Block& block, const SampleMargins& margins) {
  constexpr std::size_t kMostDigits = 3;
  if (page.blocks.size() < 2 || &block != &page.blocks.back()) return false;
  const Block& above = page.blocks.end()[-2];
  return block.kind == BlockKind::paragraph &&
         (block.origin == Origin::text_layer || (is_scanned(block) && is_paper(block.type.sheet))) &&
         block.text.plain.size() <= kMostDigits && !printed_number(block.text.plain).empty() &&
         is_centred_on_sheet(block) && block.type.space_above > kClearance * block.type.size &&
         (above.kind != BlockKind::paragraph || ends_sentence(above.text.plain) ||
          margins.is_own_number(page, block.text.plain));
}

// "Page 4 of 6" says what it is, however deep in the margin it stands.
bool names_page(const Block& block, Edge edge) {
  constexpr float kDeepest = 0.2f;  // Of the page's height.
  const std::string_view text = block.text.plain;
  return block.kind == BlockKind::paragraph && depth_of(block, edge) < kDeepest * block.type.sheet.height() &&
         !printed_number(text).empty() && leading_letters(text).size() > 3 && count_words(text) > 3;
}

struct PageCase {
  const Page& page;
  const Block& block;
  const SampleMargins& margins;
};

// For blocks anywhere on the page.
constexpr Rule<PageCase, Edge> kAsideRules[] = {
    {"furniture.watermark", Edge::top, [](auto& it) { return it.block.type.aside == Aside::watermark; }},
    {"furniture.along_edge", Edge::top, [](auto& it) { return it.block.type.aside == Aside::edge; }},
    {"furniture.line_numbers", Edge::bottom,
     [](auto& it) { return it.block.type.aside == Aside::numbering; }},
    {"furniture.artifact", Edge::top,
     [](auto& it) {
       return it.block.type.aside == Aside::artifact &&
              depth_of(it.block, Edge::top) < depth_of(it.block, Edge::bottom);
     }},
    {"furniture.artifact", Edge::bottom, [](auto& it) { return it.block.type.aside == Aside::artifact; }},
    {"furniture.banner", Edge::top,
     [](auto& it) { return it.page.number > 1 && it.margins.is_banner(it.block); }},
    {"furniture.page_of_pages", Edge::top, [](auto& it) { return names_page(it.block, Edge::top); }},
    {"furniture.page_of_pages", Edge::bottom, [](auto& it) { return names_page(it.block, Edge::bottom); }},
    {"furniture.closing_number", Edge::bottom,
     [](auto& it) { return is_closing_number(it.page, it.block, it.margins); }},
};

bool is_mostly_scanned(const Page& page) {
  long lead = 0;
  for (const Block& block : page.blocks) lead += (is_scanned(block) ? 1 : -1) * std::ssize(block.text.plain);
  return lead > 0;
}

bool has_margins(const Page& page, bool scanned) {
  constexpr std::size_t kFewestLines = 5, kFewestCuttingLines = 8;
  const bool cutting = scanned && std::ranges::none_of(page.blocks, [](const Block& block) {
                         return is_scanned(block) && is_paper(block.type.sheet);
                       });
  std::size_t lines = 0;
  for (const Block& block : page.blocks)
    lines += (block.lines.size() > 1 ? block.lines.size() : 0) + (cutting ? 0 : block.table.rows);
  return lines >= (cutting ? kFewestCuttingLines : kFewestLines);
}

class Labeller {
 public:
  explicit Labeller(Pages sample) : body_(body_of(sample, false).type), margins_(sample, body_) {}

  void label(Page& page, bool is_whole_document) {
    std::vector<Found> found;
    const bool has_prose = std::ranges::any_of(page.blocks, is_running_text);
    peel({page, body_, is_whole_document, is_whole_document && is_mostly_scanned(page),
          has_margins(page, false), has_prose},
         false, found);
    if (std::ranges::any_of(page.blocks, [](const Block& block) { return is_scanned(block); }))
      peel({page, body_of(page, true).type, true, false, has_margins(page, true), has_prose}, true, found);
    for (Block& block : page.blocks) {
      const auto* rule =
          block.type.sheet.empty() ? nullptr : decide(kAsideRules, PageCase{page, block, margins_});
      if (rule && !std::ranges::contains(found, &block, &Found::block))
        found.push_back({&block, margins_.mark_of(page, block, {rule->verdict}, body_), rule->name});
    }
    for (const Found& it : found) {
      it.block->kind = it.mark.edge == Edge::top ? BlockKind::header : BlockKind::footer;
      it.block->level = 0;
      Trace(page).note(*it.block, it.rule);
      if (!is_scanned(*it.block)) wordings_[it.mark.wording].emplace_back(page.number, it.block);
    }
    label_number(page, found);
  }

  // Once all pages have their labels. Only the sample and the neighbours count, since any range has those.
  void note_recurrence(Pages sample) {
    std::set<int> sampled;
    for (const Page* page : sample) sampled.insert(page->number);
    for (const auto& [wording, uses] : wordings_) {
      std::set<int> pages;
      for (const auto& use : uses) pages.insert(use.first);
      const auto in_sample = std::ranges::count_if(sampled, [&](int page) { return pages.contains(page); });
      for (const auto& [page, block] : uses) {
        const auto near = std::distance(pages.lower_bound(page - kNeighbourPages),
                                        pages.upper_bound(page + kNeighbourPages));
        block->recurs =
            block->kind != BlockKind::page_number && (near > 1 || in_sample > sampled.contains(page));
      }
    }
  }

 private:
  struct Found {
    Block* block = nullptr;
    MarginMark mark;
    std::string_view rule;
  };

  void peel(const PageLayer& sheet, bool scanned, std::vector<Found>& found) const {
    for (const Edge edge : {Edge::top, Edge::bottom}) {
      std::size_t sure = found.size();
      const std::vector<MarginRow> rows = margin_rows(sheet.page, edge, scanned);
      for (const MarginRow& row : rows) {
        const Box& paper = sheet.page.blocks[row.blocks[0]].type.sheet;
        if (sheet.alone && paper.height() > kTallestPaper * paper.width()) break;
        const MarginVerdict verdict = judge(sheet, row, &row == rows.data(), found);
        if (verdict == furniture || row.clearance > kClearance * sheet.body.size) sure = found.size();
        if (verdict == text) break;
      }
      found.resize(sure);
    }
  }

  // Adds the furniture of the row. It is `text` unless all of it is furniture.
  MarginVerdict judge(const PageLayer& sheet, const MarginRow& row, bool outermost,
                      std::vector<Found>& found) const {
    std::vector<MarginCase> cases;
    for (const int i : row.blocks) {
      const Block& block = sheet.page.blocks[i];
      MarginMark mark = margins_.mark_of(sheet.page, block, row, sheet.body);
      const Recurrence seen = sheet.alone ? Recurrence{} : margins_.recurrence_of(mark);
      cases.push_back({sheet, row, outermost, block, std::move(mark), seen});
    }
    const bool slight = std::ranges::all_of(cases, is_slight);
    for (MarginCase& it : cases) it.in_slight_row = slight;
    const auto is_sure = [](const MarginCase& it) { return judge_margin(it).verdict == furniture; };
    const bool has_company = std::ranges::any_of(cases, is_sure);
    const std::size_t before = found.size();
    for (std::size_t i = 0; i < cases.size(); ++i) {
      cases[i].has_company = has_company;
      Block& block = sheet.page.blocks[row.blocks[i]];
      const auto& rule = judge_margin(cases[i]);
      if (rule.verdict == text)
        Trace(sheet.page).note(block, rule.name);
      else
        found.push_back({&block, cases[i].mark, rule.name});
    }
    if (found.size() - before == cases.size()) return has_company ? furniture : if_clear;
    if (!has_company) found.resize(before);
    return text;
  }

  // A page has one number, though it may print it twice. Any other in its margins counts something else.
  void label_number(Page& page, std::span<const Found> found) const {
    std::string_view number;
    for (const Found& it : found) {
      const std::string_view printed = printed_number(it.block->text.plain);
      const bool expected = !is_scanned(*it.block) && margins_.is_own_number(page, printed);
      if (expected || (number.empty() && !is_year(printed))) number = printed;
    }
    for (const Found& it : found)
      if (!number.empty() && printed_number(it.block->text.plain) == number)
        it.block->kind = BlockKind::page_number;
    for (const Found& it : found)
      if (page.label.empty()) page.label = it.mark.number;
    if (page.label.empty()) page.label = number;
  }

  Typography body_;
  SampleMargins margins_;
  std::map<std::string, std::vector<std::pair<int, Block*>>> wordings_;  // With the pages that have each.
};

}  // namespace

void label_furniture(Document& document, Pages sample) {
  Labeller labeller(sample);
  for (Page& page : document.pages) labeller.label(page, document.page_count == 1);
  labeller.note_recurrence(sample);
}

}  // namespace bifolio::layout
