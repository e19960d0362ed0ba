// Furniture is peeled from the edge of the page inward, row by row, and the first row that holds text ends
// it. The more a block looks like text, the more pages have to agree about it. A page that has no others to
// be compared with is judged by its setting alone. Being furniture costs a block its place in the running
// text; only if its very words stand on another page too may it be left out altogether.
#include "layout/document/furniture.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "layout/document/page_numbers.h"
#include "layout/document/recurrence.h"
#include "layout/layout.h"
#include "layout/markers.h"
#include "layout/numerals.h"
#include "layout/rules.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kHalf = 0.5f, kMost = 0.8f;  // Of the pages.
constexpr int kFewPages = 6;  // In so short a document, a head that alternates may be seen only twice.
constexpr float kLargestNumber = 1.8f;  // Against the body. A larger number is a chapter's.
constexpr float kOuterMargin = 0.085f;  // Of the page's height. Running text seldom comes this close.
constexpr float kTallestPaper = 1.7f;   // Against its width. Anything taller is a till roll or a screenshot.
constexpr float kInnerMargin = 0.14f;
constexpr float kOffCentre = 1.5f, kWellClear = 1.1f, kFarApart = 2;  // Ems.

enum class Verdict : std::uint8_t {
  text,
  furniture,
  if_clear,  // Furniture, provided that white space parts its row, or a further one of its kind, from the
             // text.
};

// The blocks of a page's text layer, or those that OCR read.
struct Sheet {
  Page& page;
  const Typography& body;
  bool alone = false;    // It has no other pages to be compared with.
  bool on_scan = false;  // They are a text layer that was added to a scan.
  bool typeset = false;  // A receipt or a slide has little prose, and no margins to speak of.
};

struct MarginCase {
  const Sheet& sheet;
  const MarginRow& row;
  bool outermost = false;
  const Block& block;
  MarginMark mark;
  Recurrence seen;
  bool in_slight_row = false;
  bool has_company = false;  // Another block of its row is furniture in its own right.

  std::string_view text() const { return block.text.plain; }
  bool is_outer() const { return row.reach < kOuterMargin * block.type.sheet.height(); }
  bool is_judged_alone() const { return sheet.alone && sheet.typeset; }
};

bool is_centred(const Block& block) {
  return std::abs(block.type.place.center().x - block.type.sheet.center().x) < kOffCentre * block.type.size;
}

bool is_bare_number(const MarginCase& it) {
  const float em = it.sheet.body.size, size = it.block.type.size;
  // A scan may be of anything, such as a receipt that ends in its total.
  const bool evident = is_scanned(it.block)
                           ? it.row.clearance > (it.sheet.typeset ? size / 3 : kClearance * em) &&
                                 (it.row.blocks.size() == 1 || it.in_slight_row)
                           : it.row.clearance > size / 3 || !it.mark.number.empty();
  return !printed_number(it.text()).empty() && evident &&
         (em == 0 || size < kLargestNumber * em || it.row.edge == Edge::bottom);
}

// Small type, or a phrase that is neither a sentence nor a title.
bool is_slight(const MarginCase& it) {
  if (it.mark.large || is_bulleted(it.block) || it.block.lines.size() > 2) return false;
  if (!it.block.marker.empty())
    return it.mark.small && it.row.edge == Edge::top && !ends_sentence(it.text());  // An initial.
  return it.mark.small || (!ends_sentence(it.text()) && !(it.row.edge == Edge::top && it.block.type.bold));
}

// As the addressee of a letter and the result of a test are, however often one of them comes again.
bool is_filled_in(const MarginCase& it) {
  return it.mark.plain && it.seen.varies && (!it.has_company || it.text().contains(':'));
}

bool recurs(const MarginCase& it) {
  const auto& [pages, worded, placed, varies] = it.seen;
  return !it.mark.large && worded > (it.mark.small || pages <= kFewPages ? 1 : 2) &&
         (it.mark.clear || it.mark.small || worded >= kHalf * pages);
}

// As a head that names the current section does.
bool keeps_its_place(const MarginCase& it) {
  const MarginMark& mark = it.mark;
  return mark.clear && !mark.titled && !mark.plain && it.seen.placed > 2 &&
         it.seen.placed >= (mark.small ? kHalf : kMost) * it.seen.pages;
}

// Books and proceedings set their heads well inside the page: a small title, with the number at one end.
bool is_numbered_head(const MarginCase& it) {
  const Block& block = it.block;
  const auto [first, last] = outer_numbers(it.text());
  return it.is_judged_alone() && it.outermost && it.row.edge == Edge::top && first.empty() != last.empty() &&
         block.lines.size() == 1 && block.type.size < it.sheet.body.size && !block.type.bold &&
         block.kind == BlockKind::paragraph && !ends_sentence(it.text()) && !has_leader(it.text());
}

// What publishers, archives and browsers print on a page that they hand out.
bool reads_like_imprint(std::string_view text) {
  constexpr std::array<std::string_view, 17> kSigns{"doi:",
                                                    "doi ",
                                                    "doi.org",
                                                    "issn",
                                                    "©",
                                                    "copyright",
                                                    "http",
                                                    "www.",
                                                    "downloaded",
                                                    "printed",
                                                    "vol.",
                                                    "volume ",
                                                    "et al",
                                                    "rights reserved",
                                                    "published by",
                                                    "author manuscript",
                                                    "page "};
  const std::string lower = lower_case(text);
  return std::ranges::any_of(kSigns, [&](std::string_view sign) { return lower.contains(sign); });
}

bool is_imprint(const MarginCase& it) {
  const bool fits = it.is_outer() || (it.mark.small && it.row.edge == Edge::bottom) ||
                    (it.outermost && it.block.lines.size() == 1 && !it.mark.plain);
  const bool is_body = it.mark.plain && it.block.lines.size() > 1;
  return it.sheet.alone && !is_body && fits && !it.mark.large && it.block.kind != BlockKind::footnote &&
         reads_like_imprint(it.text());
}

// No heading closes a page, and no sentence is a line of its own so far down.
bool is_last_line(const MarginCase& it) {
  return it.is_judged_alone() && it.row.edge == Edge::bottom && it.block.lines.size() <= 2 &&
         it.block.kind != BlockKind::footnote && it.block.marker.empty() && !it.mark.plain &&
         (it.is_outer() ||
          (it.outermost && it.row.clearance > kFarApart * it.sheet.body.size && !ends_sentence(it.text())));
}

// What is over a page that opens in mid-sentence, or over a larger title, heads nothing.
bool heads_nothing(const MarginCase& it) {
  if (!it.is_judged_alone() || it.row.edge != Edge::top || !it.outermost || it.block.lines.size() > 2)
    return false;
  const std::vector<Block>& blocks = it.sheet.page.blocks;
  auto rest = blocks | std::views::filter([&](const Block& block) {
                return block.kind == BlockKind::paragraph && block.type.aside == Aside::none &&
                       depth_of(block, Edge::top) > it.row.reach && is_scanned(block) == is_scanned(it.block);
              });
  if (rest.empty()) return false;
  const Block& first = rest.front();
  const bool runs_on =
      is_lower(first_code_point(first.text.plain)) && first.lines.size() > 1 && !it.mark.plain;
  const auto is_greater = [&](const Block& block) {
    return block.type.size > kExact.larger * it.block.type.size && count_words(block.text.plain) > 1;
  };
  return runs_on || (it.is_outer() && !it.mark.plain && !(it.mark.large && is_centred(it.block)) &&
                     std::ranges::any_of(rest, is_greater));
}

// A line of other type than the text's, or in several parts, well clear of it.
bool is_set_off(const MarginCase& it) {
  const bool three_parts =
      it.row.blocks.size() == 3 && it.row.edge == Edge::bottom;  // As word processors offer.
  const auto is_one_line = [&](int i) { return it.sheet.page.blocks[i].lines.size() == 1; };
  return it.is_judged_alone() && it.outermost && std::ranges::all_of(it.row.blocks, is_one_line) &&
         ((three_parts && !it.block.type.bold) ||
          (is_slight(it) && it.row.reach < kInnerMargin * it.block.type.sheet.height() &&
           it.row.clearance > kWellClear * it.sheet.body.size &&
           (it.mark.small || it.row.blocks.size() > 1))) &&
         it.block.kind != BlockKind::footnote && !opens_caption(it.text());
}

using enum Verdict;

constexpr Rule<MarginCase, Verdict> kMarginRules[] = {
    {"furniture.artifact", furniture, [](auto& it) { return it.block.type.aside == Aside::artifact; }},
    {"not_furniture.footnote", text,
     [](auto& it) { return it.block.kind == BlockKind::footnote && !it.block.marker.empty(); }},
    {"furniture.number", furniture, is_bare_number},
    {"furniture.imprint", if_clear, is_imprint},
    {"furniture.stamp_on_scan", if_clear,
     [](auto& it) { return it.is_outer() && !is_scanned(it.block) && it.sheet.on_scan; }},
    {"furniture.heads_nothing", if_clear, heads_nothing},
    // Later pages may repeat it.
    {"not_furniture.title", text,
     [](auto& it) { return it.sheet.page.number == 1 && it.mark.titled && it.row.edge == Edge::top; }},
    {"furniture.holds_number", furniture,
     [](auto& it) {
       return !it.mark.number.empty() && it.mark.clear && !it.mark.titled && !has_leader(it.text());
     }},
    {"not_furniture.filled_in", text, is_filled_in},
    {"furniture.recurs", furniture, recurs},
    {"furniture.same_place", furniture, keeps_its_place},
    {"furniture.beside_furniture", furniture,
     [](auto& it) {
       return it.has_company && !it.mark.large && (it.mark.small || !ends_sentence(it.text()));
     }},
    {"furniture.set_off", if_clear, is_set_off},
    {"furniture.last_line", if_clear, is_last_line},
    {"furniture.numbered_head", if_clear, is_numbered_head},
    {"furniture.outer_margin", if_clear,
     [](auto& it) { return it.is_judged_alone() && is_slight(it) && it.is_outer(); }},
    {"not_furniture.set_as_text", text, otherwise},
};

// Pages that were printed from the web carry their number wherever the text ends.
bool is_closing_number(const Page& page, const Block& block, const SampleMargins& margins) {
  constexpr std::size_t kMostDigits = 3;
  if (page.blocks.size() < 2 || &block != &page.blocks.back()) return false;
  const Block& above = page.blocks.end()[-2];
  return block.kind == BlockKind::paragraph && block.origin == Origin::text_layer &&
         block.text.plain.size() <= kMostDigits && !printed_number(block.text.plain).empty() &&
         is_centred(block) && block.type.space_above > kClearance * block.type.size &&
         (above.kind != BlockKind::paragraph || ends_sentence(above.text.plain) ||
          margins.is_own_number(page, block.text.plain));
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
    {"furniture.closing_number", Edge::bottom,
     [](auto& it) { return is_closing_number(it.page, it.block, it.margins); }},
};

bool is_mostly_scanned(const Page& page) {
  long lead = 0;
  for (const Block& block : page.blocks) lead += (is_scanned(block) ? 1 : -1) * std::ssize(block.text.plain);
  return lead > 0;
}

bool has_margins(const Page& page, bool scanned) {
  constexpr std::size_t kFewestLines = 5, kFewestScannedLines = 8;
  std::size_t lines = 0;
  for (const Block& block : page.blocks)
    lines += (block.lines.size() > 1 ? block.lines.size() : 0) + (scanned ? 0 : block.table.rows);
  return lines >= (scanned ? kFewestScannedLines : kFewestLines);
}

class Labeller {
 public:
  explicit Labeller(Pages sample) : body_(body_of(sample, false).type), margins_(sample, body_) {}

  void label(Page& page, bool is_whole_document) {
    std::vector<Found> found;
    peel({page, body_, is_whole_document, is_whole_document && is_mostly_scanned(page),
          has_margins(page, false)},
         false, found);
    if (std::ranges::any_of(page.blocks, [](const Block& block) { return is_scanned(block); }))
      peel({page, body_of(page, true).type, true, false, has_margins(page, true)}, true, found);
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

  void peel(const Sheet& sheet, bool scanned, std::vector<Found>& found) const {
    for (const Edge edge : {Edge::top, Edge::bottom}) {
      std::size_t sure = found.size();
      const std::vector<MarginRow> rows = margin_rows(sheet.page, edge, scanned);
      for (const MarginRow& row : rows) {
        const Box& paper = sheet.page.blocks[row.blocks[0]].type.sheet;
        if (sheet.alone && paper.height() > kTallestPaper * paper.width()) break;
        const Verdict verdict = judge(sheet, row, &row == rows.data(), found);
        if (verdict == furniture || row.clearance > kClearance * sheet.body.size) sure = found.size();
        if (verdict == text) break;
      }
      found.resize(sure);
    }
  }

  // Adds the furniture of the row. It is `text` unless all of it is furniture.
  Verdict judge(const Sheet& sheet, const MarginRow& row, bool outermost, std::vector<Found>& found) const {
    std::vector<MarginCase> cases;
    for (const int i : row.blocks) {
      const Block& block = sheet.page.blocks[i];
      MarginMark mark = margins_.mark_of(sheet.page, block, row, sheet.body);
      const Recurrence seen = sheet.alone ? Recurrence{} : margins_.recurrence_of(mark);
      cases.push_back({sheet, row, outermost, block, std::move(mark), seen});
    }
    const bool slight = std::ranges::all_of(cases, is_slight);
    for (MarginCase& it : cases) it.in_slight_row = slight;
    const auto is_sure = [](const MarginCase& it) { return decide(kMarginRules, it)->verdict == furniture; };
    const bool has_company = std::ranges::any_of(cases, is_sure);
    const std::size_t before = found.size();
    for (std::size_t i = 0; i < cases.size(); ++i) {
      cases[i].has_company = has_company;
      Block& block = sheet.page.blocks[row.blocks[i]];
      const auto* rule = decide(kMarginRules, cases[i]);
      if (rule->verdict == text)
        Trace(sheet.page).note(block, rule->name);
      else
        found.push_back({&block, cases[i].mark, rule->name});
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
