// Tags that an author or a good exporter made are better than any inference. Those that a tool added only to
// pass a checker are worse: one element for the whole page, or one for each line. Such pages are left to
// their geometry.
#include "layout/tags/tags.h"

#include <algorithm>
#include <ranges>

#include "layout/compose.h"
#include "layout/tags/walk.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kLeastCoverage = 0.6F;         // Of the page's runs.
constexpr float kMargin = 0.15F;               // Of the page, on each side.
constexpr float kMostInBody = 0.4F;            // Of a line that is still in the margin.
constexpr std::size_t kLongestParagraph = 40;  // Lines, for an element that holds nearly all of the page.
constexpr int kLeastBrokenLines = 4;

bool is_one_lump(std::span<const Claim> claims, std::size_t run_count) {
  return std::ranges::any_of(claims, [&](const Claim& claim) {
    return claim.block.kind != BlockKind::code && claim.block.lines.size() > kLongestParagraph &&
           claim.runs.size() > kLeastCoverage * run_count;
  });
}

bool is_line_by_line(std::span<const Claim> claims) {
  int paragraphs = 0, broken = 0;
  for (const auto& [earlier, later] : std::views::pairwise(claims)) {
    if (earlier.block.kind != BlockKind::paragraph || later.block.kind != BlockKind::paragraph) continue;
    ++paragraphs;
    const std::string& text = earlier.block.text.plain;
    broken += earlier.block.lines.size() == 1 && count_words(text) > kLeastBrokenLines &&
              !ends_sentence(text) && is_lower(first_code_point(later.block.text.plain));
  }
  return broken >= kLeastBrokenLines && 3 * broken >= paragraphs;
}

bool is_artifact(const PageContent& page, const Run& run) {
  return run.tag == kNone ? run.artifact : page.tags[run.tag].role == "Artifact";
}

// The dots that lead to a page number say nothing, and alone they would become a paragraph.
void drop_leaders(const PageContent& page, RunIds runs, Claim& claim) {
  for (const int id : runs)
    if (const Run& run = page.runs[id];
        is_artifact(page, run) && run.text.find_first_not_of("._") == std::string::npos)
      claim.runs.push_back(id);
}

// Artifacts in the margins, outside all tagged text, stand apart from it.
void add_artifacts(const PageContent& page, RunIds runs, std::vector<Claim>& claims) {
  Box text;
  for (const Claim& claim : claims)
    if (claim.block.kind != BlockKind::figure) text = unite(text, claim.block.box);
  if (text.empty()) return;
  const Box body =
      unite(text, page.frame.grown(-kMargin * page.frame.width(), -kMargin * page.frame.height()));
  std::vector<int> artifacts;
  std::ranges::copy_if(runs, std::back_inserter(artifacts), [&](int id) {
    const Run& run = page.runs[id];
    return is_artifact(page, run) && run.direction == Direction::right;
  });
  std::vector<Claim> heads;
  for (TextLine& piece : find_pieces(page, artifacts)) {
    if (share_inside(piece.box, body) > kMostInBody) continue;
    const bool is_head = piece.box.center().y < body.top;
    Block block = compose_lines(page, {&piece, 1});
    block.type.aside = Aside::artifact;
    block.origin = Origin::tags;
    (is_head ? heads : claims).push_back({std::move(block), std::move(piece.runs)});
  }
  claims.insert_range(claims.begin(), heads | std::views::as_rvalue);
}

}  // namespace

std::vector<Claim> read_tags(const PageContent& page, RunIds runs) {
  if (page.tags.empty()) return {};
  const auto tagged = std::ranges::count_if(runs, [&](int id) { return page.runs[id].tag != kNone; });
  const auto untagged = std::ranges::count_if(
      runs, [&](int id) { return page.runs[id].tag == kNone && !page.runs[id].artifact; });
  if (tagged < kLeastCoverage * (tagged + untagged)) return {};

  const tags::Tree tree(page, runs);
  std::vector<Claim> claims = tags::blocks_inside(page, tree.root());
  if (is_one_lump(claims, runs.size()) || is_line_by_line(claims)) return {};
  add_artifacts(page, runs, claims);
  if (!claims.empty()) drop_leaders(page, runs, claims.back());
  return claims;
}

}  // namespace bifolio::layout
