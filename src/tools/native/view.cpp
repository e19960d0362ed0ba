#include "tools/native/view.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "model/unicode.h"
#include "query/fold.h"
#include "query/selection.h"
#include "query/sentences.h"
#include "tools/native/common.h"
#include "tools/native/indexes.h"

namespace bifolio::tools {
namespace {

using Kind = query::Anchor::Kind;

// Some hosts refuse a result of over a megabyte, and base64 adds a third.
constexpr std::size_t kReplyImageBytes = 700'000;
constexpr float kCropMargin = 0.015F;  // Of the page's width.
constexpr std::size_t kSoughtBytes = 120;

// An explained page has too much to say for labels, which would hide it. They become keys to a legend.
Overlay overlay_of(const Block& block, bool explained) {
  const std::string level = block.level > 0 ? fmt::format(" {}", block.level) : "";
  const std::string type =
      fmt::format("{}{}{}", name_of(block.kind), level, block.continues == Join::none ? "" : " +");
  if (!explained) return {block.box, block.kind, fmt::format("{} {}", block.number, type)};
  return {.box = block.box,
          .kind = block.kind,
          .label = std::to_string(block.number),
          .legend = fmt::format("{}: {}", type, fmt::join(block.why, ", "))};
}

std::vector<Overlay> overlays_of(const Page& page) {
  std::vector<Overlay> overlays;
  for (const Block& block : page.blocks) {
    for (const Cell& cell : block.table.cells) overlays.push_back({cell.box, block.kind, ""});
    overlays.push_back(overlay_of(block, page.explained));
  }
  for (int number = 0; const Rejection& rejection : page.rejected)
    overlays.push_back({.box = rejection.box,
                        .label = fmt::format("R{}", ++number),
                        .is_rejected = true,
                        .legend = rejection.rule});
  return overlays;
}

struct Target {
  int page = 1;
  Box area;  // Empty for the whole page.
  std::string remark;
};

Box with_margin(const Box& box, const Page& page) {
  const float margin = kCropMargin * page.width;
  return box.empty() ? Box{} : intersect(box.grown(margin, margin), {0, 0, page.width, page.height});
}

// What the selection has on its first page.
Target target_of(const query::Selection& selection, Kind kind) {
  const Page& page = *selection.front().page;
  Box area;
  for (const query::Piece& piece : selection)
    if (piece.page == &page && piece.block && kind != Kind::pages) area = unite(area, piece.block->box);
  const int last = selection.back().page->number;
  return {page.number, with_margin(area, page),
          last > page.number ? fmt::format(" It goes on to p{}.", last) : ""};
}

// An Office file's anchors know nothing of its printed pages, so the place is found there by its words.
std::optional<Target> find_in_print(const Document& document, const query::Selection& selection, Kind kind,
                                    const std::shared_ptr<const Document>& print) {
  constexpr std::size_t kMostTries = 8;
  const auto indexes = indexes_of(print);
  query::Selection opening(selection.begin(), selection.begin() + std::min(selection.size(), kMostTries));
  for (query::Piece& piece : opening)
    piece.rows.end = std::min<int>(piece.rows.end, piece.rows.begin + kMostTries);
  const Document part = query::excerpt(document, opening);
  for (const query::Segment& segment : query::segments_of(part)) {
    const std::string words = shown(segment, 0, query::best_cut(segment.text.plain, kSoughtBytes)).plain;
    if (std::ranges::none_of(to_utf32(words), query::is_word_character)) continue;
    const query::Finding finding = query::find_quote(indexes->segments, indexes->skeleton(), words);
    std::vector<render::Part> places;
    const auto add = [&](const query::Occurrence& place) {
      if (!place.empty()) places.push_back(citations_of(indexes->segments, place)[0].part);
    };
    for (const query::Match& match : finding.exact) add(match.place);
    add(finding.nearest);
    if (places.empty()) continue;
    const auto& [page, block] = std::ranges::min(
        places, {}, [&](const render::Part& place) { return std::abs(place.page->number - segment.page()); });
    return Target{page->number,
                  kind == Kind::blocks && selection.size() == 1 ? with_margin(block->box, *page) : Box{}};
  }
  return {};
}

Target find_target(const input::Source& source, const ViewRequest& request, const Context& context) {
  query::Anchor anchor = query::parse_anchor(request.at);
  if (anchor.kind == Kind::outline)
    fail(ErrorCode::bad_argument, "The outline is no place on a page. Name a page, such as p1, or a block.");
  const bool is_office = source.is_office();
  if (anchor.text.empty()) return {};
  if (anchor.kind == Kind::pages && !is_office) {
    const bool is_one = anchor.pages.size() == 1 && anchor.pages[0].first == anchor.pages[0].last;
    return {
        anchor.pages[0].first, {}, is_one ? "" : " A picture shows one page; ask for the others in turn."};
  }
  engine::ReadOptions options = request.reading;
  if (anchor.kind != Kind::name) options.pages = {{anchor.pages[0].first, anchor.pages[0].first}};
  const auto document = context.engine.read(source, options, context.control);
  // A Word file may print on more pages than it knows of.
  if (is_office && anchor.kind == Kind::pages && document->paging == Paging::pages &&
      (document->pages.empty() || anchor.pages[0].first == 1))
    return {anchor.pages[0].first};
  anchor = query::resolve(anchor, *document);
  const query::Selection selection = query::select_pieces(*document, anchor);
  Target target = target_of(selection, anchor.kind);
  if (!is_office) return target;

  options.pages.clear();
  options.printed = true;
  options.ocr = engine::OcrMode::off;
  const auto print = context.engine.read(source, options, context.control);
  if (document->paging == Paging::slides && print->page_count == document->page_count) return target;
  return find_in_print(*document, selection, anchor.kind, print)
      .value_or(Target{std::min(target.page, print->page_count),
                       {},
                       " The place was not found in print, so this is only the likeliest page."});
}

}  // namespace

View view(const input::Source& source, ViewRequest request, const Context& context) {
  const Target target = find_target(source, request, context);
  request.picture.page = target.page;
  request.picture.password = request.reading.password;
  if (!target.area.empty()) request.picture.area = target.area;
  std::string unread;
  request.boxes |= request.reading.explain;
  if (request.boxes) {
    request.reading.pages = {{target.page, target.page}};
    request.reading.printed = true;
    const auto document = context.engine.read(source, request.reading, context.control);
    if (!document->pages.empty()) request.picture.overlays = overlays_of(document->pages[0]);
    unread = unread_remark(*document);
  }
  EncodedImage image = context.engine.view(source, request.picture, context.control);
  const bool is_printed = source.is_office();
  std::string caption =
      fmt::format("{}p{}{}, {} × {} pixels.{}", target.area.empty() ? "" : "Part of ", target.page,
                  is_printed ? " as printed" : "", image.width, image.height, target.remark);
  if (request.boxes && !is_printed) caption += fmt::format(" The box labelled 2 is p{}.2.", target.page);
  if (request.reading.explain) caption += " Dashed boxes, labelled R, are rejected candidates.";
  if (!unread.empty()) caption += " Boxes may be missing from " + unread;
  return {std::move(image), std::move(caption)};
}

Tool view_page_tool() {
  return {.name = "view_page",
          .description =
              "See a page, or a crop of one block, as an image: for figures, charts, signatures, layout, or "
              "to check doubtful OCR.",
          .parameters = {source_parameter("source", "Path, URL, data URI or base64."),
                         {.name = "at",
                          .description = "A page (p3, default p1) or any other anchor (p3.2) to crop to."},
                         {.name = "boxes",
                          .type = Parameter::Type::boolean,
                          .description = "Outline and number the blocks.",
                          .default_value = false},
                         password_parameter()},
          .run = [](const Json& arguments, const Context& context) {
            const ViewRequest request{std::string(text_argument(arguments, "at")),
                                      arguments["boxes"],
                                      {.password = std::string(text_argument(arguments, "password"))},
                                      {.max_bytes = kReplyImageBytes}};
            View result =
                view(context.resolver.open(text_argument(arguments, "source"), context.control.stop), request,
                     context);
            return Reply{.text = std::move(result.caption), .image = std::move(result.image)};
          }};
}

}  // namespace bifolio::tools
