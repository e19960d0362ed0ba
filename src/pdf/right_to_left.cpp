// Producers store Arabic and Hebrew in any order, and PDFium reverses some stretches and mirrors some
// brackets on a guess. Only positions can be trusted, so a line is first put back as it is displayed, and
// each word is then read from its right end. `layout` orders the words.
#include "pdf/right_to_left.h"

#include <algorithm>
#include <ranges>

#include "pdf/spaces.h"

namespace bifolio::pdf {
namespace {

constexpr float kMarkReach = 1.4F;  // How much further from its line a vowel mark may lie than a superscript.
constexpr char32_t kLam = 0x644;
constexpr std::u32string_view kAlefs = U"\u0622\u0623\u0625\u0627";
constexpr std::u32string_view kOpening = U"([{«", kClosing = U")]}»";

bool reads_leftward(const Glyph& glyph) {
  return glyph.code >= 0x590 && is_right_to_left(glyph.code) && !is_digit(glyph.code);
}

bool reads_rightward(const Glyph& glyph) {
  return is_digit(glyph.code) || (is_letter(glyph.code) && !reads_leftward(glyph));
}

// A ligature, or a letter with its marks, as displayed: the character that is read first comes last.
struct Cluster {
  std::vector<Glyph> glyphs;
  Box box;
};

std::vector<Cluster> clusters_of(std::span<const Glyph> line) {
  std::vector<Cluster> clusters;
  for (const Glyph& glyph : line) {
    if (is_combining(glyph.code)) continue;
    if (!glyph.continues || clusters.empty() || clusters.back().glyphs.back().object != glyph.object)
      clusters.emplace_back();
    clusters.back().glyphs.push_back(glyph);
    clusters.back().box = unite(clusters.back().box, glyph.box);
  }
  for (Cluster& cluster : clusters) {
    std::vector<Glyph>& parts = cluster.glyphs;
    std::ranges::stable_sort(parts, {}, [](const Glyph& glyph) { return glyph.box.right; });
    if (parts.size() == 2 && parts[0].code == kLam && kAlefs.contains(parts[1].code))
      std::swap(parts[0], parts[1]);
  }
  std::ranges::stable_sort(clusters, {}, [](const Cluster& cluster) { return cluster.box.center().x; });
  return clusters;
}

void attach_marks(std::span<const Glyph> line, std::vector<Cluster>& clusters) {
  for (Glyph mark : line) {
    if (!is_combining(mark.code)) continue;
    const float middle = mark.box.center().x;
    auto base =
        std::ranges::partition_point(clusters, [&](const Cluster& c) { return c.box.right < middle; });
    if (base == clusters.end()) --base;
    const char32_t code = mark.code;
    mark = base->glyphs.front();
    mark.code = code;
    base->glyphs.insert(reads_leftward(base->glyphs.back()) ? base->glyphs.begin() : base->glyphs.end(),
                        mark);
  }
}

// Numbers and Latin words, with the signs inside them, become runs of their own.
void divide(std::span<Glyph> line) {
  const auto rightward_at = [&](std::size_t i) { return i < line.size() && reads_rightward(line[i]); };
  bool previous = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool is_inner_sign = !reads_leftward(line[i]) && rightward_at(i - 1) && rightward_at(i + 1);
    const bool rightward = rightward_at(i) || is_inner_sign;
    line[i].starts_run = rightward != previous;
    // Word processors put the space after a Latin word on its wrong side.
    if (i > 0 && rightward && is_letter(line[i].code) && reads_leftward(line[i - 1]))
      line[i].space_before = Glyph::Space::written;
    previous = rightward;
  }
}

// A bracket opens if the text that it touches lies on the side to which the line is read.
void settle_brackets(std::span<Glyph> line, float size) {
  constexpr float kFar = 1e9F, kClearDifference = 0.1F;
  if (std::ranges::count_if(line, reads_leftward) < std::ranges::count_if(line, reads_rightward)) return;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::size_t kind = std::min(kOpening.find(line[i].code), kClosing.find(line[i].code));
    if (kind == std::u32string_view::npos) continue;
    const auto is_text = [&](std::size_t at) {
      return at < line.size() && (reads_leftward(line[at]) || reads_rightward(line[at]));
    };
    const float left = is_text(i - 1) ? line[i].box.left - line[i - 1].box.right : kFar;
    const float right = is_text(i + 1) ? line[i + 1].box.left - line[i].box.right : kFar;
    if (std::abs(left - right) > kClearDifference * size)
      line[i].code = (left < right ? kOpening : kClosing)[kind];
  }
}

void sort_line(std::span<Glyph> line, float size) {
  std::vector<Cluster> clusters = clusters_of(line);
  attach_marks(line, clusters);
  auto out = line.begin();
  for (const Cluster& cluster : clusters) {
    for (const auto& [index, glyph] : std::views::enumerate(cluster.glyphs)) {
      *out = glyph;
      out->continues = index > 0;
      out->opens_cluster = index == 0;
      out->space_before = Glyph::Space::none;
      if (index == 0) out->box.left = cluster.box.left;
      ++out;
    }
  }
  divide(line);
  settle_brackets(line, size);
}

}  // namespace

bool sort_right_to_left_lines(std::vector<Glyph>& glyphs, const Scene& scene) {
  const auto needs_sorting = [](const Glyph& glyph) { return glyph.code == ' ' || reads_leftward(glyph); };
  if (std::ranges::none_of(glyphs, needs_sorting)) return false;
  const auto size_of = [&](const Glyph& glyph) { return scene.texts[glyph.object].size; };
  for (std::size_t begin = 0, end = 0; begin < glyphs.size(); begin = end) {
    const Glyph& first = glyphs[begin];
    for (end = begin + 1; end < glyphs.size(); ++end)
      if (!share_line(first, glyphs[end], size_of(first) * (is_combining(glyphs[end].code) ? kMarkReach : 1)))
        break;
    const std::span<Glyph> line = std::span(glyphs).subspan(begin, end - begin);
    const auto is_base = [](const Glyph& glyph) {
      return reads_leftward(glyph) && !is_combining(glyph.code);
    };
    if (std::ranges::any_of(line, is_base)) sort_line(line, size_of(first));
  }
  for (const auto& [space, next] : std::views::pairwise(glyphs))
    if (space.code == ' ') next.space_before = Glyph::Space::written;
  std::erase_if(glyphs, [](const Glyph& glyph) { return glyph.code == ' '; });
  return true;
}

void spell_right_to_left_words(std::span<Word> words) {
  const auto has_leftward = [&](std::size_t i) {
    return i < words.size() && std::ranges::any_of(words[i].glyphs, reads_leftward);
  };
  for (std::size_t i = 0; i < words.size(); ++i) {
    Word& word = words[i];
    const bool is_punctuation = std::ranges::none_of(word.glyphs, reads_rightward);
    if (!has_leftward(i) && !(is_punctuation && (has_leftward(i - 1) || has_leftward(i + 1)))) continue;
    word.run.text.clear();
    for (const Glyph& glyph : std::views::reverse(word.glyphs)) append_plain(word.run.text, glyph.code);
  }
}

}  // namespace bifolio::pdf
