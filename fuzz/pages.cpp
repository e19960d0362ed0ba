// Layout, on pages that the bytes draw with a pen. Runs that are scattered at random never line up, so the
// pen sets words, lines, paragraphs and grids, and only now and then jumps to an absurd place or size.
#include <cmath>
#include <map>

#include "invariants.h"
#include "layout/layout.h"
#include "model/scanned_math.h"
#include "model/unicode.h"
#include "targets.h"
#include "uses.h"

namespace bifolio::fuzz {
namespace {

constexpr std::size_t kMostPages = 6, kMostRuns = 600;

// No reader spells this letter out or adds it, so it is counted to find text that is given twice.
constexpr char32_t kTracer = U'ŧ';  // It has no accent, which TeX would spell.

constexpr std::array kProse{"the",    "tiŧ",    "turns", "and", "ŧoats", "swing,",
                            "slowly", "lines.", "Their", "of",  "well-", "Harbour"};
constexpr std::array kValues{"12", "3.5", "1,250", "(7)", "45%", "$", "–", "2024", "Toŧal", "n/a"};
constexpr std::array kSigns{
    "1.",     "2.",     "1.1", "a)",      "(1)",   "iv.",      "•",        "-",     "*", "†",   "☐",
    "Table",  "Figure", "1:",  "Chapter", "Page",  "Contents", "Abstract", ".....", ".", "ŽŽŽ", "e\u0301",
    "\u00AD", "x",      "y",   "ŧ",       "2",     "=",        "+",        "∑",     "∫", "√",   "(",
    ")",      "{",      "|",   "⎛",       "⎝",     "^",        "¯",        "α",     "𝑥", "sin", "lim",
    "≤",      "東京都", "。",  "שלום",    "مرحبا", "www.a.b/", "<b>\\",    "\"",    "`", ""};
constexpr std::array kRoles{"P",     "P",     "Span",  "H1",   "H",       "L",        "LI",     "Lbl",
                            "LBody", "Table", "THead", "TR",   "TH",      "TD",       "Figure", "Formula",
                            "Note",  "Sect",  "TOCI",  "Code", "Caption", "Artifact", "Link"};
constexpr std::array kAbsurd{0.F, -1.F, 1e-30F, 0.01F, 14400.F, 1e9F, -1e9F, 1e30F, -1e30F};

class Pen {
 public:
  Pen(Choices& choices, int number) : choices_(choices) {
    page_ = {.number = number, .width = 600, .height = 800, .frame = {0, 0, 600, 800}};
    page_.fonts = {{"Roman"},
                   {.name = "Bold", .bold = true},
                   {.name = "Italic", .italic = true},
                   {.name = "Mono", .monospace = true},
                   {.name = "CMMI10", .italic = true, .math = true},
                   {.name = "CMEX10", .math = true}};
    page_.links = {"https://a.invalid/(b)"};
    is_scan_ = choices_.one_in(6);
    is_tagged_ = !is_scan_ && choices_.one_in(3);
  }

  PageContent draw() && {
    while (!choices_.empty() && page_.runs.size() < kMostRuns && !choices_.one_in(40))
      (this->*choices_.among({&Pen::sign, &Pen::sign, &Pen::sign, &Pen::new_line, &Pen::new_line,
                              &Pen::paragraph, &Pen::grid, &Pen::script, &Pen::fraction, &Pen::move,
                              &Pen::restyle, &Pen::shape, &Pen::tag, &Pen::oddity}))();
    return std::move(page_);
  }

 private:
  float ems(int most) { return choices_.below(4 * most) * type_.size / 4; }

  void set(std::string text) {
    Run run = type_;
    const float width = count_code_points(text) * run.size / 2;
    run.text = std::move(text);
    run.box = {at_.x, at_.y - 0.8F * run.size, at_.x + width, at_.y + 0.2F * run.size};
    run.baseline = at_.y;
    if (run.direction == Direction::down || run.direction == Direction::up)
      run.box = {run.box.top, run.box.left, run.box.bottom, run.box.right};
    if (is_scan_) {
      if (page_.runs.empty() || page_.runs.back().baseline != run.baseline)
        page_.scanned_lines.emplace_back();
      run.scanned_line = static_cast<int>(page_.scanned_lines.size()) - 1;
    }
    at_.x += width + run.space_before * run.size / 4;
    page_.runs.push_back(std::move(run));
  }

  void sign() { set(choices_.among(kSigns)); }
  void new_line() { at_ = {margin_, at_.y + 1.2F * type_.size}; }
  void rule(Point from, Point to) { page_.rules.push_back({from.x, from.y, to.x + 0.5F, to.y + 0.5F}); }

  // Makes the runs that follow the content of a new tag, which is returned.
  int open(const char* role, int parent) {
    if (!is_tagged_) return kNone;
    page_.tags.push_back({role, parent});
    return type_.tag = static_cast<int>(page_.tags.size()) - 1;
  }

  void paragraph() {
    const int words = 1 + choices_.below(8), first = choices_.below(kProse.size());
    open("P", kNone);
    for (int line = choices_.below(6); line >= 0; --line, new_line())
      for (int word = 0; word < words; ++word) set(kProse[(first + line * words + word) % kProse.size()]);
  }

  void grid() {
    const int rows = 1 + choices_.below(6), columns = 1 + choices_.below(5), table = open("Table", kNone);
    const bool across = choices_.one_in(2), down = choices_.one_in(2);
    const float pitch = 2 * type_.size + ems(8);
    for (int row = 0; row < rows; ++row, new_line()) {
      const int row_tag = open("TR", table);
      for (int column = 0; column < columns; ++column) {
        const int quirk = choices_.below(64);
        const Box cell{margin_ + column * pitch, at_.y - 0.95F * type_.size, margin_ + (column + 1) * pitch,
                       at_.y + 0.25F * type_.size};
        const Quad edges = corners(cell);
        if (across && quirk % 7 != 1) rule(edges[0], edges[1]);
        if (across && row == rows - 1) rule(edges[3], edges[2]);
        if (down && quirk % 7 != 2) rule(edges[0], edges[3]);
        if (down && column == columns - 1) rule(edges[1], edges[2]);
        if (open(row == 0 ? "TH" : "TD", row_tag) != kNone && quirk % 7 == 3) stretch(page_.tags.back());
        at_.x = cell.left + type_.size / 4;
        if (quirk % 9 != 4)
          set(column == 0 ? kProse[quirk % kProse.size()] : kValues[quirk % kValues.size()]);
      }
    }
  }

  void stretch(Tag& cell) {
    for (int* span : {&cell.row_span, &cell.column_span}) *span = choices_.among({1, 2, 3, 1000});
  }

  // A sign that is set apart from the line, as a script, a limit or an accent is.
  void script() {
    const Run type = type_;
    const float baseline = at_.y;
    at_ = {at_.x - choices_.below(3) * type.size / 2, at_.y + ems(3) - 1.5F * type.size};
    type_.size *= 0.7F;
    type_.space_before = false;
    sign();
    type_ = type;
    at_.y = baseline;
  }

  void fraction() {
    const Point start = at_;
    for (const float drop : {-0.6F, 0.7F}) {
      at_ = {start.x, start.y + drop * type_.size};
      sign();
    }
    at_.y = start.y;
    rule({start.x, at_.y - 0.3F * type_.size}, {at_.x, at_.y - 0.3F * type_.size});
  }

  void move() {
    if (choices_.one_in(3)) at_.x = margin_ = choices_.among({50.F, 70.F, 250.F, 320.F});
    if (choices_.one_in(3)) at_.y = choices_.among({30.F, 100.F, 400.F, 700.F, 770.F});
    (choices_.one_in(2) ? at_.x : at_.y) += ems(4);
  }

  void restyle() {
    type_.size = choices_.among({10.F, 10.F, 10.F, 7.F, 14.F, 30.F});
    type_.font = choices_.below(page_.fonts.size());
    type_.space_before = !choices_.one_in(4);
    type_.artifact = choices_.one_in(12);
    type_.link = choices_.one_in(8) ? 0 : kNone;
    type_.direction = choices_.one_in(8) ? choices_.up_to(Direction::up) : Direction::right;
  }

  void shape() {
    const Point corner{at_.x - ems(10), at_.y - ems(10)};
    const Box box{corner.x, corner.y, corner.x + std::abs(ems(30)), corner.y + std::abs(ems(20))};
    switch (choices_.below(7)) {
      case 0:
        return rule(corner, {box.right, box.top});
      case 1:
        return rule(corner, {box.left, box.bottom});
      case 2:
        return page_.fills.push_back({box, choices_.among({0xFFFFFFU, 0xDDDDDDU, 0x2040C0U})});
      case 3:
        return page_.drawings.push_back(box);
      case 4:
        return page_.pictures.push_back({box, type_.tag});
      case 5:
        return page_.annotations.push_back({box, "A remark", "Ann"});
      default:
        if (const auto kind = choices_.up_to(Region::Kind::page_number); is_scan_)
          page_.regions.push_back({.kind = kind, .box = box, .order = choices_.below(4) - 1});
    }
  }

  void tag() {
    const int parent = choices_.one_in(2) ? type_.tag : choices_.below(page_.tags.size() + 1) - 1;
    if (open(choices_.among(kRoles), parent) == kNone) return;
    page_.tags.back().started_earlier = choices_.one_in(8);
    if (choices_.one_in(8)) stretch(page_.tags.back());
    if (choices_.one_in(8)) type_.tag = kNone;
  }

  void oddity() {
    if (page_.runs.empty() || !choices_.one_in(4)) return;
    Run& last = page_.runs.back();
    const float value = choices_.among(kAbsurd);
    *choices_.among({&at_.x, &at_.y, &type_.size, &last.size, &last.baseline, &last.box.left, &last.box.right,
                     &last.box.top, &last.box.bottom}) = value;
    if (choices_.one_in(8)) last.box.left = NAN;
  }

  Choices& choices_;
  PageContent page_;
  bool is_scan_ = false, is_tagged_ = false;
  Run type_{.size = 10, .space_before = true};  // What the next run is like.
  float margin_ = 50;
  Point at_{50, 100};
};

// Signs, hyphens and leaders may be respelled or dropped. Plain letters and digits may not.
void check_nothing_lost(const PageContent& content, const Page& page) {
  std::map<char32_t, int> missing;
  const auto count = [&](std::string_view text, int step) {
    for (const char32_t c : to_utf32(text))
      if (c == kTracer || (c < 0x80 && (is_letter(c) || is_digit(c)))) missing[c] += step;
  };
  for (const Run& run : content.runs)
    if (run.size > 0 && !std::isnan(run.box.left)) count(run.text, 1);
  for (const Block& block : page.blocks) {
    count(block.text.plain + block.description, -1);
    // A chart's table repeats its labels.
    if (block.kind == BlockKind::chart) continue;
    for (const Cell& cell : block.table.cells) count(cell.text.plain, -1);
  }
  for (const auto& [c, times] : missing) require(times <= 0, "layout loses no text", to_utf8({&c, 1}));
  require(missing[kTracer] == 0, "layout gives no text twice");
}

void lay_out_pages(std::string_view bytes) {
  Choices choices(bytes);
  const Choices afterwards(choices.bytes(8));
  Document document;
  while (!choices.empty() && document.pages.size() < kMostPages) {
    const PageContent content = Pen(choices, ++document.page_count).draw();
    document.pages.push_back(layout::lay_out(content));
    check_nothing_lost(content, document.pages.back());
    // Scanned symbols may give way to words, and words to them, so this has only to end.
    PageContent with_symbols = content;
    with_symbols.fonts.at(document.page_count % content.fonts.size()).name = kSymbolFont;
    layout::lay_out(with_symbols);
  }
  layout::assemble(document);
  use(document, afterwards);
}

}  // namespace

Target pages() { return {"pages", lay_out_pages, random_seeds(500)}; }

}  // namespace bifolio::fuzz
