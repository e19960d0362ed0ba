#include "query/sections.h"

#include <map>
#include <unordered_set>

#include "query/align.h"

namespace bifolio::query {
namespace {

using KeySet = std::unordered_set<std::uint64_t>;

std::map<std::uint64_t, int> heading_counts(const Version& version) {
  std::map<std::uint64_t, int> counts;
  for (std::size_t i = 0; i < version.segments.size(); ++i)
    if (version.segments[i].kind == BlockKind::heading) ++counts[version.keys[i]];
  return counts;
}

std::vector<std::uint64_t> sections_by(const Version& version, const KeySet& headings) {
  std::vector<std::uint64_t> sections(version.segments.size());
  std::uint64_t section = 0;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    if (version.segments[i].kind == BlockKind::heading && headings.contains(version.keys[i]))
      section = version.keys[i];
    sections[i] = section;
  }
  return sections;
}

}  // namespace

SharedSections shared_sections(const Version& before, const Version& after, const std::stop_token& stop) {
  KeySet unique, in_order;
  std::map<std::uint64_t, int> new_counts = heading_counts(after);
  for (const auto& [key, count] : heading_counts(before))
    if (count == 1 && new_counts[key] == 1) unique.insert(key);
  // A heading counts once for each of its segments, so of two sections that changed places the shorter moved.
  const std::vector<std::uint64_t> a = sections_by(before, unique), b = sections_by(after, unique);
  for (const Hunk& same : agreements(differences(a, b, stop), a.size(), b.size()))
    in_order.insert(a.begin() + same.a.begin, a.begin() + same.a.end);
  return {sections_by(before, in_order), sections_by(after, in_order)};
}

}  // namespace bifolio::query
