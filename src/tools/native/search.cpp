#include "tools/native/search.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "input/digest.h"
#include "model/limits.h"
#include "query/budget.h"
#include "query/fold.h"
#include "query/sentences.h"
#include "render/markdown_text.h"
#include "tools/native/common.h"
#include "tools/native/cursor.h"
#include "tools/native/search_corpus.h"

namespace bifolio::tools {
namespace {

using render::inert;

constexpr std::size_t kAbsentBytes = 300;
constexpr int kMostHits = 100;

// A cursor is good for as long as the same passages come in the same order.
std::string digest_of(const query::Ranking& ranking, std::string_view query) {
  std::uint64_t hash = query::kEmptyHash;
  for (const auto& [document, passage, score] : ranking.hits)
    hash = query::hashed(query::hashed(query::hashed(hash, document), passage.segment), passage.end);
  return input::sha256(fmt::format("{} {}", hash, query));
}

std::string opening(const query::Ranking& ranking, const SearchCorpus& corpus) {
  std::set<std::size_t> files;
  for (const query::Hit& hit : ranking.hits) files.insert(hit.document);
  std::string text = ranking.hits.empty() ? "No hits" : counted(ranking.hits.size(), "hit");
  if (!corpus.is_one_file() && !files.empty()) text += " in " + counted(files.size(), "file");
  text += corpus.is_all_read() ? "." : ", but not everything could be searched: see the end.";
  if (ranking.absent.empty()) return text;
  return fmt::format("{} Not found: {}.", text,
                     inert(query::opening_of(fmt::to_string(fmt::join(ranking.absent, ", ")), kAbsentBytes)));
}

std::string hit_text(SearchCorpus& corpus, const query::Ranking& ranking, std::size_t rank,
                     std::span<const query::Clause> query) {
  const query::Hit& hit = ranking.hits[rank];
  const SearchCorpus::File& file = corpus.open(hit.document);
  if (!std::ranges::binary_search(file.indexes->terms().passages, hit.passage))
    fail(ErrorCode::io, "{} changed while it was being searched. Search again.", file.name);
  const auto [anchor, section, text, doubtful] =
      query::quote_hit(file.indexes->segments, hit.passage, query, ranking.rarities);
  return fmt::format("\n{}. {}{}{}{}\n   \"{}\"\n", rank + 1,
                     corpus.is_one_file() ? "" : render::code_span(file.name) + ' ', inert(anchor),
                     section.empty() ? "" : " in " + inert(section), doubtful ? " (doubtful OCR)" : "",
                     inert(text));
}

}  // namespace

std::string search_sources(const SearchRequest& request, const Context& context) {
  const std::vector<query::Clause> query = query::parse_query(request.query);
  SearchCorpus corpus(request.sources, request.options, context);
  const query::Ranking ranking = query::rank(corpus.scan(query), query);
  const std::string digest = digest_of(ranking, request.query);
  const std::size_t first = resume_at(request.cursor, digest, "The query or a file", ranking.hits.size());

  std::vector<std::string> hits;
  for (std::size_t i = first; i < ranking.hits.size() && hits.size() < request.limit; ++i)
    hits.push_back(hit_text(corpus, ranking, i, query));

  // No text has more tokens than bytes, so the account leaves half of the reply to the hits.
  const bool bounded = request.max_tokens > 0;
  const std::string start = opening(ranking, corpus),
                    end = corpus.coverage(bounded ? request.max_tokens / 2 : std::string::npos);
  const auto reply = [&](std::size_t count) {
    std::string text = fmt::format("{}\n{}", start, fmt::join(std::span(hits).first(count), ""));
    if (const std::size_t next = first + count; next < ranking.hits.size())
      text += fmt::format("\n{} more. {}\n", ranking.hits.size() - next,
                          bounded ? invitation(Cursor{digest, {static_cast<int>(next)}}.text())
                                  : "Raise --limit to see them.");
    return fmt::format("{}\n{}", text, end);
  };
  return reply(bounded ? query::count_within(hits.size(), request.max_tokens, reply) : hits.size());
}

Tool search_documents_tool() {
  return {.name = "search_documents",
          .description =
              "Find the passages that best match some words, in one document or a whole folder of any "
              "formats. Use it before reading anything long. Each hit is a sentence or a table row, with its "
              "section and an anchor for read_document.",
          .parameters =
              {source_parameter("source", "A folder, or a path, URL, data URI or base64."),
               {.name = "query",
                .description =
                    "Words likely to be in the passage; not all need be. \"Quote\" a phrase to require it.",
                .required = true},
               {.name = "limit",
                .type = Parameter::Type::integer,
                .default_value = SearchRequest::kDefaultLimit,
                .minimum = 1,
                .maximum = kMostHits},
               cursor_parameter(),
               password_parameter()},
          .run = [](const Json& arguments, const Context& context) {
            return Reply{search_sources({arguments["query"],
                                         {arguments["source"].get<std::string>()},
                                         arguments["limit"],
                                         limits::kReplyTokens,
                                         std::string(text_argument(arguments, "cursor")),
                                         {.password = std::string(text_argument(arguments, "password"))}},
                                        context)};
          }};
}

}  // namespace bifolio::tools
