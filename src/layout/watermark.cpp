// The labels of a chart slant too. A watermark is large and pale or marked as no content, or else it is the
// same words again and again, far apart.
#include "layout/watermark.h"

#include <algorithm>
#include <map>

#include "layout/lines.h"

namespace bifolio::layout {
namespace {

constexpr float kLarge = 24;            // Points.
constexpr float kSlantedHeight = 1.5f;  // Ems.
constexpr std::uint32_t kPale = 0x90;   // In every channel.
constexpr int kFewestTiles = 4;

bool slants(const Run& run) {
  return std::min(run.box.width(), run.box.height()) > kSlantedHeight * run.size && run.text.size() > 2 &&
         !is_scanned(run);
}

bool is_pale(std::uint32_t color) {
  return std::min({color >> 16, color >> 8 & 0xFF, color & 0xFF}) >= kPale;
}

bool is_set_like(const Run& a, const Run& b) {
  return a.font == b.font && a.color == b.color && std::abs(a.size - b.size) < kExact.same_size * a.size;
}

}  // namespace

std::vector<int> take_watermark(const PageContent& page, std::vector<int>& runs) {
  struct Tiles {
    int count = 0;
    Box box;
  };
  std::map<std::string_view, Tiles> words;
  for (const int id : runs) {
    const Run& run = page.runs[id];
    if (!slants(run)) continue;
    Tiles& tiles = words[run.text];
    tiles = {tiles.count + 1, unite(tiles.box, run.box)};
    const bool tiled = tiles.count >= kFewestTiles && 4 * tiles.box.height() > page.frame.height();
    if (!tiled && (run.size < kLarge || !(run.artifact || is_pale(run.color)))) continue;
    // Its short words are too square to show their slant.
    return take_runs(runs, [&](int other) {
      const Run& word = page.runs[other];
      return is_set_like(run, word) && (slants(word) || word.artifact || is_pale(word.color));
    });
  }
  return {};
}

}  // namespace bifolio::layout
