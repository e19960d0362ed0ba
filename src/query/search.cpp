#include "query/search.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <unordered_map>

#include "model/unicode.h"
#include "query/sentences.h"

namespace bifolio::query {
namespace {

constexpr float kSaturation = 1.2F, kLengthEffect = 0.6F;  // BM25's k1 and b.
constexpr float kHeaderCount = 0.6F, kHeadingCount = 0.3F;
constexpr float kSignpostPrior = 0.4F;  // A contents line or a running head only points at the answer.
constexpr float kNoise = 0.15F;         // Of the best score; below it, a hit shares only a common word.
constexpr float kDoubtful = 0.8F;

constexpr std::size_t kPassageBytes = 900;
constexpr std::size_t kShortQuotation = 160, kLongQuotation = 420, kCellBytes = 160;

using Counts = std::vector<std::pair<int, float>>;

void add(Counts& counts, int clause, float amount) {
  const auto found = std::ranges::find(counts, clause, [](const auto& count) { return count.first; });
  (found == counts.end() ? counts.emplace_back(clause, 0) : *found).second += amount;
}

// The summed rarity of the clauses that the text holds, and where the rarest begins.
std::pair<float, std::size_t> relevance(const Text& text, std::span<const Clause> query,
                                        std::span<const float> rarities) {
  std::vector<Term> terms;
  append_terms(terms, text);
  float sum = 0, rarest = 0;
  std::size_t focus = 0;
  for (std::size_t clause = 0; clause < query.size(); ++clause) {
    std::size_t i = 0;
    while (i < terms.size() && !query[clause].matches(std::span(terms).subspan(i))) ++i;
    if (i == terms.size()) continue;
    sum += rarities[clause];
    if (rarities[clause] > rarest) focus = terms[i].begin;
    rarest = std::max(rarest, rarities[clause]);
  }
  return {sum, focus};
}

// At most `size` bytes, with `focus` among them.
Text around(const Text& text, std::size_t focus, std::size_t size) {
  if (text.plain.size() <= size || focus < size / 2) return opening_of(text, size);
  const Text before = text.slice(0, focus);
  Text excerpt = ending_of(before, size / 3);
  const std::size_t room = size - std::min(excerpt.plain.size(), size / 2);
  if (is_space(last_code_point(before.plain))) excerpt.append(" ");
  excerpt.append(opening_of(text.slice(focus, std::string::npos), room));
  return excerpt;
}

// A wide row keeps its first cell and those that match.
Text row_quotation(std::span<const Segment> segments, const Segment& row, std::span<const Clause> query,
                   std::span<const float> rarities) {
  const bool is_wide = row.text.plain.size() > kLongQuotation || row.cells.size() > kLongQuotation / 20;
  Text text;
  for (const Cell& cell : row.cells) {
    if (cell.text.empty()) continue;
    const Text title = row.header ? Text{} : column_title(segments, row, cell.column);
    const auto [score, focus] = relevance(cell.text, query, rarities);
    if (is_wide && !text.empty() &&
        (text.plain.size() > 2 * kLongQuotation || score + relevance(title, query, rarities).first == 0)) {
      if (!text.plain.ends_with(" | …")) text.append(" | …");
      continue;
    }
    if (!text.empty()) text.append(" | ");
    text.append(title);
    if (!title.empty()) text.append(": ");
    text.append(around(cell.text, focus, score > 0 ? kLongQuotation : kCellBytes));
  }
  return text;
}

}  // namespace

TermIndex::TermIndex(std::span<const Segment> segments) : contents(contents_entries(segments)) {
  for (int i = 0; i < std::ssize(segments); ++i) {
    const std::string_view text = segments[i].text.plain;
    std::size_t first = terms.size();
    append_terms(terms, segments[i].text);
    for (std::uint32_t begin = 0, end = 0; first < terms.size(); begin = end) {
      end = segments[i].is_row() ? text.size() : begin + best_cut(text.substr(begin), kPassageBytes);
      passages.push_back({i, begin, end});
      starts.push_back(first);
      while (first < terms.size() && terms[first].begin < end) ++first;
    }
  }
  starts.push_back(terms.size());
}

Scan scan(std::span<const Segment> segments, const TermIndex& index, std::span<const Clause> query) {
  constexpr std::size_t kFilterBits = 4096;
  std::bitset<kFilterBits> may_begin;
  for (const Clause& clause : query)
    for (const std::uint64_t stem : {clause.terms[0].stem, clause.terms[0].joined})
      if (stem != 0) may_begin[stem % kFilterBits] = true;

  Scan result{.holders = std::vector<int>(query.size()),
              .passages = index.passages.size(),
              .terms = index.terms.size()};
  std::unordered_map<int, Counts> contexts;  // What each heading, and each table's header, holds.
  for (std::size_t p = 0; p < index.passages.size(); ++p) {
    const Snippet& passage = index.passages[p];
    // A phrase may run on into the next passage of the same segment.
    const bool runs_on = p + 1 < index.passages.size() && index.passages[p + 1].segment == passage.segment;
    const std::span terms = std::span(index.terms).first(index.starts[p + 1 + runs_on]);
    Counts counts;
    for (std::size_t i = index.starts[p]; i < index.starts[p + 1]; ++i) {
      if (!may_begin[terms[i].stem % kFilterBits] &&
          (terms[i].joined == 0 || !may_begin[terms[i].joined % kFilterBits]))
        continue;
      for (int clause = 0; clause < std::ssize(query); ++clause)
        if (query[clause].matches(terms.subspan(i))) add(counts, clause, 1);
    }
    if (counts.empty()) continue;
    for (const auto& [clause, count] : counts) ++result.holders[clause];

    const Segment& segment = segments[passage.segment];
    const bool titles_columns = segment.header || passage.segment == segment.first_row;
    if (titles_columns || segment.kind == BlockKind::heading)
      contexts[titles_columns ? segment.first_row : passage.segment].append_range(counts);
    const auto is_quoted = [&](const auto& count) { return query[count.first].quoted; };
    if (std::ranges::count_if(counts, is_quoted) < std::ranges::count_if(query, &Clause::quoted)) continue;
    for (const auto& [above, amount] : {std::pair{segment.section, kHeadingCount},
                                        {titles_columns ? Segment::kNone : segment.first_row, kHeaderCount}})
      if (const auto context = contexts.find(above); context != contexts.end())
        for (const auto& [clause, count] : context->second) add(counts, clause, amount);
    result.matches.push_back(
        {passage, static_cast<int>(index.starts[p + 1] - index.starts[p]),
         is_furniture(segment.kind) || index.contents[passage.segment] ? kSignpostPrior : 1,
         std::move(counts)});
  }
  return result;
}

Ranking rank(std::span<const Scan> scans, std::span<const Clause> query) {
  double passages = 0, terms = 0;
  std::vector<double> holders(query.size());
  for (const Scan& scan : scans) {
    passages += scan.passages;
    terms += scan.terms;
    for (std::size_t clause = 0; clause < scan.holders.size(); ++clause)
      holders[clause] += scan.holders[clause];
  }
  Ranking ranking;
  for (std::size_t clause = 0; clause < query.size(); ++clause) {
    ranking.rarities.push_back(query[clause].weight *
                               std::log(1 + (passages - holders[clause] + 0.5) / (holders[clause] + 0.5)));
    if (holders[clause] == 0 && !query[clause].text.empty()) ranking.absent.push_back(query[clause].text);
  }
  for (std::size_t document = 0; document < scans.size(); ++document) {
    for (const Scan::Match& match : scans[document].matches) {
      const float damping = kSaturation * std::lerp(1.0, match.length * passages / terms, kLengthEffect);
      float score = 0;
      for (const auto& [clause, count] : match.counts)
        score += ranking.rarities[clause] * count * (kSaturation + 1) / (count + damping);
      ranking.hits.push_back({document, match.passage, score * match.prior});
    }
  }
  if (ranking.hits.empty()) return ranking;
  const float floor = kNoise * std::ranges::max(ranking.hits, {}, &Hit::score).score;
  if (query.size() > 1) std::erase_if(ranking.hits, [&](const Hit& hit) { return hit.score < floor; });
  std::ranges::stable_sort(ranking.hits, std::greater{}, &Hit::score);
  return ranking;
}

Quotation quote_hit(std::span<const Segment> segments, const Snippet& passage, std::span<const Clause> query,
                    std::span<const float> rarities) {
  const Segment& segment = segments[passage.segment];
  Quotation quotation{.section = section_of(segments, segment)};
  if (segment.is_row()) {
    quotation.anchor = anchor_of(segment);
    quotation.text = row_quotation(segments, segment, query, rarities);
    quotation.doubtful =
        std::ranges::any_of(segment.cells, [](const Cell& cell) { return cell.confidence < kDoubtful; });
    return quotation;
  }
  const std::string_view text = std::string_view(segment.text.plain).substr(0, passage.end);
  std::vector<std::size_t> starts{passage.begin};
  while (starts.back() < text.size()) starts.push_back(sentence_end(text, starts.back()));
  const auto weigh = [&](std::size_t first, std::size_t last) {
    return relevance(segment.text.slice(starts[first], starts[last]), query, rarities);
  };
  std::size_t first = 0, last = 1;
  for (std::size_t i = 1; i + 1 < starts.size(); ++i)
    if (weigh(i, i + 1).first > weigh(first, last).first) last = (first = i) + 1;
  // A neighbour joins in when it adds to the answer, or when the sentence is short.
  if (first > 0 && weigh(first - 1, last).first > weigh(first, last).first) --first;
  while (last + 1 < starts.size() && starts[last + 1] - starts[first] <= kLongQuotation &&
         (starts[last] - starts[first] < kShortQuotation ||
          weigh(first, last + 1).first > weigh(first, last).first))
    ++last;
  const std::size_t begin = starts[first], end = starts[last];
  quotation.anchor = anchor_of(segment, begin, end);
  const Text sentences = shown(segment, begin, end);
  quotation.text = around(sentences, relevance(sentences, query, rarities).second, kLongQuotation);
  quotation.doubtful = segment.stretch_at(begin).part.block->confidence < kDoubtful;
  return quotation;
}

}  // namespace bifolio::query
