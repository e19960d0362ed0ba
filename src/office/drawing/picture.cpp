#include "office/drawing/picture.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "model/unicode.h"
#include "office/drawing/metafile.h"

namespace bifolio::office {
namespace {

// In points: one word in small type. Icons, bullets and rules are smaller one way or the other.
constexpr float kWordLength = 48, kWordHeight = 8;

bool may_hold_text(const Frame& frame) {
  const auto [shorter, longer] = std::minmax(frame.width, frame.height);
  return longer == 0 || (longer >= kWordLength && shorter >= kWordHeight);
}

bool is_raster(std::string_view bytes) {
  constexpr std::array<std::string_view, 7> kSignatures{"\x89PNG", "\xFF\xD8\xFF", "GIF8", "BM",
                                                        "II*",     {"MM\0*", 4},   "RIFF"};
  return std::ranges::any_of(kSignatures, [&](std::string_view start) { return bytes.starts_with(start); });
}

// Insets are in thousandths of a percent, or in Strict files in percent.
Box left_by(Node crop) {
  const auto inset = [&](const char* side) {
    return parse_number<float>(crop.token(side)).value_or(0) /
           (crop.token(side).ends_with('%') ? 100 : 100'000);
  };
  return {inset("l"), inset("t"), 1 - inset("r"), 1 - inset("b")};
}

// The same picture, cropped in another way, shows other words.
bool is_new(std::string_view picture, const Box& shown, Draft& draft) {
  return draft.first_use(
      fmt::format("{} {} {} {} {}", picture, shown.left, shown.top, shown.right, shown.bottom));
}

void read_image(const Part& image, const Box& shown, Pieces& figure, Draft& draft) {
  std::string bytes = image.bytes();
  // Some programs store a picture anew each time that it is shown.
  if (!is_new(fmt::format("{} {}", bytes.size(), std::hash<std::string>{}(bytes)), shown, draft)) return;
  if (is_raster(bytes)) {
    figure[0].picture = std::move(bytes);
    figure[0].shown = shown;
    return;
  }
  const auto [text, is_whole] = metafile_text(bytes);
  if (!text.empty()) figure.push_back(draft.piece(BlockKind::paragraph, {text}));
  if (!text.empty() && !shown.contains(Box{0, 0, 1, 1}))
    draft.notice(Notice::Kind::info, "The text of a cropped drawing includes any that is cropped away.");
  if (!is_whole)
    draft.notice(
        Notice::Kind::unread,
        "A picture, or a part of one, is in a format whose text is not read. View the page to see it.");
}

}  // namespace

Frame frame_of(Node extent, Node properties) {
  const std::string description = properties.string(properties.token("descr").empty() ? "title" : "descr");
  return {points(extent, "cx"), points(extent, "cy"), std::string(trimmed(description))};
}

Pieces read_picture(std::string_view id, const Frame& frame, const Canvas& canvas) {
  const Part image = canvas.part.by_id(id);
  // A metafile's text can be read at any size. It is often an equation.
  const bool worth_reading = may_hold_text(frame) || image.name().ends_with(".emf");
  if (!worth_reading && std::min(frame.width, frame.height) >= kWordHeight)
    canvas.draft.notice(Notice::Kind::info,
                        "Pictures of the size of an icon were not read. View the page to see them.");
  if (!worth_reading && frame.description.empty()) return {};
  Pieces pieces{canvas.draft.piece(BlockKind::figure)};
  pieces[0].block.description = frame.description;
  if (!image)
    canvas.draft.notice(Notice::Kind::info,
                        "A picture is not stored in the file. Linked files are not opened.");
  else if (worth_reading && is_new(image.name(), frame.shown, canvas.draft))
    read_image(image, frame.shown, pieces, canvas.draft);
  return pieces;
}

Pieces read_picture(Node blip, Frame frame, const Canvas& canvas) {
  frame.shown = left_by(blip.parent()["srcRect"]);
  return read_picture(blip.relationship("embed"), frame, canvas);
}

}  // namespace bifolio::office
