#include "render/passage.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/unicode.h"
#include "render/unstyled.h"

namespace bifolio::render {
namespace {

void drop_last_hyphen(Text& text) {
  const char32_t last = last_code_point(text.plain);
  if (last != '-' && last != U'\u00AD' && last != U'\u2010') return;
  text.plain.resize(text.plain.size() - to_utf8(std::u32string{last}).size());
  text.dropped_hyphens.push_back(text.plain.size());
  if (text.spans.empty() || text.spans.back().end <= text.plain.size()) return;
  text.spans.back().end = text.plain.size();
  if (text.spans.back().begin >= text.spans.back().end) text.spans.pop_back();
}

// The space between two parts belongs to a style that runs through both.
Style style_across(const Text& before, const Text& after) {
  if (before.spans.empty() || after.spans.empty()) return {};
  const StyledSpan &last = before.spans.back(), &first = after.spans.front();
  return last.end == before.plain.size() && first.begin == 0 && last.style == first.style ? last.style
                                                                                          : Style{};
}

}  // namespace

std::string id_of(const Part& part, char letter) {
  return fmt::format("{}{}.{}", letter, part.page->number, part.block->number);
}

std::string id_of(const PageRange& pages) {
  return pages.first == pages.last ? fmt::format("p{}", pages.first)
                                   : fmt::format("p{}-{}", pages.first, pages.last);
}

std::vector<Passage> passages_of(const Document& document) {
  std::vector<Passage> passages;
  std::map<BlockKind, std::size_t> open;  // The passage that a block of each kind would carry on.
  int previous_page = 0;
  for (const Page& page : document.pages) {
    if (page.number != previous_page + 1 || (page.blocks.empty() && !is_complete(page))) open.clear();
    previous_page = page.number;
    for (const Block& block : page.blocks) {
      if (is_dispensable(block)) continue;
      const auto earlier = block.continues == Join::none ? open.end() : open.find(block.kind);
      if (earlier != open.end()) {
        passages[earlier->second].parts.push_back({&page, &block});
        continue;
      }
      open[block.kind] = passages.size();
      if (block.kind == BlockKind::list_item) open[BlockKind::paragraph] = passages.size();
      passages.push_back({{{&page, &block}}});
    }
  }
  return passages;
}

std::vector<Passage> running_text_of(const Document& document) {
  std::vector<Passage> passages = passages_of(document);
  std::erase_if(passages, [](const Passage& passage) { return is_furniture(passage.kind()); });
  return passages;
}

JoinedText joined_text(const Passage& passage) {
  JoinedText joined{passage.block().text, {0}};
  for (const auto& [page, block] : std::span(passage.parts).subspan(1)) {
    if (block->kind == BlockKind::code)
      joined.text.append("\n");
    else if (block->continues == Join::hyphen)
      drop_last_hyphen(joined.text);
    else if (block->continues != Join::tight)
      joined.text.append(" ", style_across(joined.text, block->text));
    joined.starts.back() = std::min(joined.starts.back(), joined.text.plain.size());
    joined.starts.push_back(joined.text.plain.size());
    if (!block->marker.empty()) joined.text.append(block->marker + ' ');
    joined.text.append(block->text);
  }
  return joined;
}

std::string_view spoken_marker(const Block& block) {
  if (block.kind != BlockKind::list_item) return block.marker;
  constexpr std::u32string_view kTicks = U"☐☑☒⊠✓✔✅✕✖✗✘❌❎🗵🗷🗸🗹";
  const auto says = [&](char32_t c) { return is_letter(c) || is_digit(c) || kTicks.contains(c); };
  // Word draws its second-level bullet with the letter o.
  return block.marker != "o" && std::ranges::any_of(to_utf32(block.marker), says) ? block.marker
                                                                                  : std::string_view{};
}

std::string one_line(const Passage& passage) {
  return one_line(fmt::format("{} {}", spoken_marker(passage.block()), unstyled(joined_text(passage).text)));
}

std::string one_line(std::string_view text) {
  std::string line;
  line.reserve(text.size());
  for (const char c : text) {
    if (static_cast<unsigned char>(c) > ' ')
      line += c;
    else if (!line.empty() && line.back() != ' ')
      line += ' ';
  }
  if (line.ends_with(' ')) line.pop_back();
  return line;
}

}  // namespace bifolio::render
