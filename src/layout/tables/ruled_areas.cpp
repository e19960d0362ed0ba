// A ruled table is a stack of frames whose ends line up: one grid, a ruled header over ruled rows, three
// book rules, or the edges of stripes. Running heads and neighbouring tables have rules of the same width
// too, so a stack goes on only while the text between two frames could be rows.
#include "layout/tables/ruled_areas.h"

#include <algorithm>
#include <cmath>

#include "layout/tables/frames.h"
#include "layout/words.h"

namespace bifolio::layout::tables {
namespace {

// In ems.
constexpr float kEndsAgree = 1.2F;
constexpr float kDoubleRule = 0.7F;
constexpr float kInLine = 0.2F;
constexpr float kCellPadding = 2.2F;   // Between a rule and the text of its row.
constexpr float kLabelPadding = 1.2F;  // A heading between two tables has more room than a label within one.
constexpr float kBlankRows = 4;
constexpr float kIndent = 4;
constexpr float kSentence = 20;

constexpr float kProseWidth = 0.8F;  // Of the table's width.
constexpr float kLabelColumn = 0.25F;
constexpr float kArtShare = 0.25F;
constexpr int kLabelLines = 2;
constexpr int kColumnOfProse = 8;  // Lines; more than the first cell of a row holds.

bool ends_agree(const Box& a, const Box& b, float em) {
  return std::abs(a.left - b.left) < kEndsAgree * em && std::abs(a.right - b.right) < kEndsAgree * em;
}

bool is_sentence_across(const Sheet& sheet, const Phrase& phrase, const Box& band) {
  return phrase.box.left < band.left + kIndent * sheet.em &&
         phrase.box.width() > std::max(band.width() / 2, kSentence * sheet.em) &&
         ends_sentence(sheet.page.runs[phrase.runs.back()].text);
}

bool could_be_rows(const Sheet& sheet, const Box& band) {
  if (band.height() < kDoubleRule * sheet.em) return true;
  const std::vector<TextLine> lines = sheet.lines_in(band);
  const auto fills_band = [&](const Region& region) {
    return (region.kind == Region::Kind::chart || region.kind == Region::Kind::figure) &&
           share_inside(band, region.box) > kArtShare;
  };
  if (lines.empty() || std::ranges::any_of(sheet.page.regions, fills_band)) return false;
  int divided = 0, wide = 0, prose = 0;
  float bottom = lines.front().box.top;
  for (const TextLine& line : lines) {
    const Phrase& first = line.phrases.front();
    if (line.phrases.size() <= 2 && caption_in(sheet.page, first.runs) != Caption::none) return false;
    if (line.phrases.size() == 1 && is_sentence_across(sheet, first, band)) return false;
    if (line.box.top - bottom > kBlankRows * sheet.em) return false;
    // Cells that are centred in their row need not share a baseline.
    divided += line.phrases.size() > 1 || line.box.left > band.left + kLabelColumn * band.width() ||
               (&line != lines.data() && line.box.top < bottom && x_overlap(line.box, (&line)[-1].box) < 0);
    bottom = line.box.bottom;
    wide += std::ranges::any_of(line.phrases, [&](const Phrase& phrase) {
      return phrase.box.width() > kProseWidth * band.width() &&
             line.phrases.size() - is_item_label(sheet.page.runs[first.runs.front()].text) <= 1;
    });
    prose += first.in_paragraph && first.box.left < band.left + kEndsAgree * sheet.em &&
             line.phrases.back().content == Content::words;
  }
  const float padding = std::max(lines.front().box.top - band.top, band.bottom - bottom);
  if (divided == 0) return lines.size() <= kLabelLines && wide < 2 && padding < kLabelPadding * sheet.em;
  return padding < kCellPadding * sheet.em && wide < 2 && prose < kColumnOfProse;
}

bool is_whole_grid(const Frame& frame) { return frame.is_grid() && frame.strokes.horizontal.size() > 2; }

// Takes the frames that carry on under `frames[first]`.
Area stack_from(const Sheet& sheet, std::span<const Frame> frames, std::size_t first,
                std::vector<bool>& used) {
  const Frame* last = &frames[first];
  Area area{last->box, last->is_grid() ? Evidence::grid : Evidence::rules, last->strokes};
  for (std::size_t i = first + 1; i < frames.size(); ++i) {
    const Frame& next = frames[i];
    if (used[i] || next.box.bottom < area.box.bottom || !ends_agree(area.box, next.box, sheet.em)) continue;
    const Box band{area.box.left, area.box.bottom, area.box.right, next.box.top};
    const bool apart = is_whole_grid(*last) && is_whole_grid(next) && band.height() > kDoubleRule * sheet.em;
    // A whole grid needs no rule above it, so what lies between is a heading or a paragraph.
    const bool titled = is_whole_grid(next) && !last->is_grid() && band.height() > kDoubleRule * sheet.em &&
                        std::ranges::all_of(sheet.lines_in(band),
                                            [](const TextLine& line) { return line.phrases.size() == 1; }) &&
                        area.strokes.vertical.empty();
    // A header is short. Rules around the body of a page hold paragraphs.
    const bool body = area.box.height() < kDoubleRule * sheet.em &&
                      std::ranges::count_if(sheet.phrases_in(band), &Phrase::in_paragraph) >= kColumnOfProse;
    if (apart || titled || body || !could_be_rows(sheet, band)) break;
    if (band.height() > kDoubleRule * sheet.em) area.evidence = Evidence::rules;
    if (area.box.height() < kDoubleRule * sheet.em && next.is_grid() &&
        band.height() < kDoubleRule * sheet.em) {
      area.evidence = Evidence::grid;
    }
    area.box = unite(area.box, next.box);
    area.strokes.horizontal.append_range(next.strokes.horizontal);
    area.strokes.vertical.append_range(next.strokes.vertical);
    used[i] = true;
    last = &next;
  }
  std::ranges::sort(area.strokes.horizontal, {}, &Stroke::at);
  std::ranges::sort(area.strokes.vertical, {}, &Stroke::at);
  const Strokes own = std::exchange(area.strokes, strokes_in(sheet.strokes, area.box, sheet.em));
  if (area.evidence == Evidence::grid) {
    // A loose stroke in a grid is an underline or a highlight, unless it is a broken piece of a border.
    const auto drop_loose = [&](std::vector<Stroke>& all, std::span<const Stroke> borders) {
      std::erase_if(all, [&](const Stroke& s) {
        return between(borders, s.at - kInLine * sheet.em, s.at + kInLine * sheet.em).empty();
      });
    };
    drop_loose(area.strokes.horizontal, own.horizontal);
    drop_loose(area.strokes.vertical, own.vertical);
  }
  return area;
}

}  // namespace

std::vector<Area> find_ruled_areas(const Sheet& sheet) {
  const std::vector<Frame> frames = find_frames(sheet.strokes, sheet.em);
  std::vector<bool> used(frames.size());
  std::vector<Area> areas;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (used[i]) continue;
    Area area = stack_from(sheet, frames, i, used);
    if (area.box.height() > sheet.em) areas.push_back(std::move(area));
  }
  // The rules under a table's group headings make a narrower stack inside it.
  std::ranges::stable_sort(areas, std::greater{}, [](const Area& area) { return area.box.width(); });
  // A grid may still be a table where the stack that took it in is none, as on lined paper.
  for (const Frame& frame : frames) {
    if (is_whole_grid(frame)) areas.push_back({frame.box, Evidence::grid, frame.strokes});
  }
  return areas;
}

}  // namespace bifolio::layout::tables
