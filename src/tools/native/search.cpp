#include "tools/native/search.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "input/digest.h"
#include "model/limits.h"
#include "model/unicode.h"
#include "query/budget.h"
#include "query/fold.h"
#include "query/sentences.h"
#include "render/markdown_text.h"
#include "tools/native/common.h"
#include "tools/native/cursor.h"
#include "tools/native/indexes.h"

namespace bifolio::tools {
namespace {

using render::inert;

// Documents with matches are held until their hits are quoted. Past this many words they are read again.
constexpr std::size_t kHeldTerms = 2'000'000;
constexpr std::size_t kReasonBytes = 300;
constexpr int kMostHits = 100;

struct File {
  std::string source, name;
  std::string skipped;  // Why it was not searched.
  std::string unread;   // Which of its pages were not, and why.
  int pages = 0;
  std::shared_ptr<const Document> document;
  std::shared_ptr<Indexes> indexes;
};

class Search {
 public:
  Search(const SearchRequest& request, const Context& context)
      : request_(request), context_(context), query_(query::parse_query(request.query)) {
    for (const std::string& source : request.sources) {
      const bool is_folder = context.gate.is_folder(source);
      is_single_ = !is_folder && request.sources.size() == 1;
      if (!is_folder) files_.push_back({source, query::opening_of(valid_utf8(source), kReasonBytes)});
      for (const input::FolderEntry& entry :
           is_folder ? context.gate.list(source) : std::vector<input::FolderEntry>{})
        files_.push_back({entry.path, valid_utf8(entry.path.native()), entry.skipped});
    }
  }

  std::string run() {
    scans_.resize(files_.size());
    context_.engine.for_each(files_.size(), [this](std::size_t i) { scan(i); });
    ranking_ = query::rank(scans_, query_);

    std::size_t first = 0;
    const std::string digest = ranking_digest();
    if (!request_.cursor.empty()) {
      const Cursor cursor = Cursor::parse(request_.cursor, 1);
      cursor.require(digest, "The query or a file");
      first = std::min<std::size_t>(cursor.place[0], ranking_.hits.size());
    }
    std::vector<std::string> hits;
    for (std::size_t i = first; i < ranking_.hits.size() && hits.size() < request_.limit; ++i)
      hits.push_back(hit_text(i));

    const std::string start = opening(), end = account();
    const auto reply = [&](std::size_t count) {
      std::string text = fmt::format("{}\n{}", start, fmt::join(std::span(hits).first(count), ""));
      if (const std::size_t next = first + count; next < ranking_.hits.size())
        text += fmt::format("\n{} more. To go on, {}.\n", ranking_.hits.size() - next,
                            is_bounded() ? fmt::format("call again with cursor=\"{}\"",
                                                       Cursor{digest, {static_cast<int>(next)}}.text())
                                         : "raise --limit");
      return fmt::format("{}\n{}", text, end);
    };
    return reply(is_bounded() ? query::count_within(hits.size(), request_.max_tokens, reply) : hits.size());
  }

 private:
  bool is_bounded() const { return request_.max_tokens > 0; }

  void load(File& file) const {
    const input::Source source = context_.gate.open(file.source, context_.control.stop);
    engine::Control control = context_.control;
    if (!is_single_) control.progress = nullptr;
    file.name = source.name;
    file.document = context_.engine.read(source, request_.options, control);
    file.indexes = indexes_of(file.document);
  }

  void scan(std::size_t i) {
    File& file = files_[i];
    const auto& deadline = context_.control.deadline;
    if (file.skipped.empty() && i > 0 && deadline && std::chrono::steady_clock::now() > *deadline)
      file.skipped = "Time ran out. Repeat the call: what was read is remembered.";
    try {
      if (file.skipped.empty()) load(file);
    } catch (const Error& error) {
      if (is_single_ || error.fault() == Fault::cancelled) throw;
      file.skipped = error.what();
    }
    if (file.document) {
      scans_[i] = query::scan(file.indexes->segments, file.indexes->terms(), query_);
      file.pages = file.document->page_count;
      file.unread = unread_remark(*file.document);
      if (scans_[i].matches.empty() || held_terms_.fetch_add(scans_[i].terms) > kHeldTerms) {
        file.indexes = nullptr;
        file.document = nullptr;
      }
    }
    const std::scoped_lock lock(mutex_);
    if (context_.control.progress && !is_single_)
      context_.control.progress({static_cast<double>(++done_), static_cast<double>(files_.size()), "files"});
  }

  // A cursor is good for as long as the same passages come in the same order.
  std::string ranking_digest() const {
    std::uint64_t hash = query::kEmptyHash;
    for (const query::Hit& hit : ranking_.hits)
      for (const std::uint64_t value : std::array<std::uint64_t, 3>{
               hit.document, static_cast<std::uint64_t>(hit.passage.segment), hit.passage.end})
        hash = query::hashed(hash, value);
    return input::sha256(fmt::format("{} {}", hash, request_.query));
  }

  std::string hit_text(std::size_t rank) {
    const query::Hit& hit = ranking_.hits[rank];
    File& file = files_[hit.document];
    if (!file.document) load(file);
    if (!std::ranges::binary_search(file.indexes->terms().passages, hit.passage))
      fail(Fault::io, "{} changed while it was being searched. Search again.", file.name);
    const auto [anchor, section, text, doubtful] =
        query::quote_hit(file.indexes->segments, hit.passage, query_, ranking_.rarities);
    return fmt::format("\n{}. {}{}{}{}\n   \"{}\"\n", rank + 1,
                       is_single_ ? "" : render::code_span(file.name) + ' ', inert(anchor),
                       section.empty() ? "" : " in " + inert(section), doubtful ? " (doubtful OCR)" : "",
                       inert(text));
  }

  std::string opening() const {
    std::set<std::size_t> files;
    for (const query::Hit& hit : ranking_.hits) files.insert(hit.document);
    std::string text = ranking_.hits.empty() ? "No hits" : counted(ranking_.hits.size(), "hit");
    if (!is_single_ && !files.empty()) text += " in " + counted(files.size(), "file");
    text += '.';
    if (!ranking_.absent.empty())
      text += fmt::format(
          " Found nowhere: {}.",
          inert(query::opening_of(fmt::to_string(fmt::join(ranking_.absent, ", ")), kReasonBytes)));
    return text;
  }

  // What was searched and what was not. Files with the same trouble share a line.
  std::string account() const {
    std::map<std::string, std::vector<std::string>> troubles;
    std::size_t searched = 0, pages = 0;
    for (const File& file : files_) {
      searched += file.skipped.empty();
      pages += file.pages;
      std::string reason = file.skipped.empty() ? file.unread : file.skipped;
      if (const std::size_t named = reason.find(file.name); named != std::string::npos)
        reason.replace(named, file.name.size(), "the file");
      if (!reason.empty())
        troubles[(file.skipped.empty() ? "Not all read: " : "Skipped: ") +
                 inert(query::opening_of(reason, 2 * kReasonBytes))]
            .push_back(render::code_span(file.name));
    }
    std::string text = fmt::format("Searched {}, {}; skipped {}.\n", counted(searched, "file"),
                                   counted(pages, "page"), files_.size() - searched);
    std::size_t untold = 0;
    const auto has_room = [&] { return !is_bounded() || text.size() < request_.max_tokens / 2; };
    for (const auto& [reason, names] : troubles) {
      if (!has_room()) {
        untold += names.size();
        continue;
      }
      text += fmt::format("- {} ({}", reason, names[0]);
      std::size_t told = 1;
      for (const std::size_t start = text.size();
           told < names.size() && (!is_bounded() || text.size() - start < 2 * kReasonBytes); ++told)
        text += ", " + names[told];
      text += told < names.size() ? fmt::format(" and {} more)\n", names.size() - told) : ")\n";
    }
    return untold == 0 ? text
                       : fmt::format("{}- and {} for other reasons; search a smaller folder to see them.\n",
                                     text, counted(untold, "file"));
  }

  const SearchRequest& request_;
  const Context& context_;
  std::vector<query::Clause> query_;
  bool is_single_ = false;
  std::vector<File> files_;
  std::vector<query::Scan> scans_;
  query::Ranking ranking_;
  std::atomic<std::size_t> held_terms_ = 0;
  std::mutex mutex_;
  std::size_t done_ = 0;
};

}  // namespace

std::string search_sources(const SearchRequest& request, const Context& context) {
  return Search(request, context).run();
}

Tool search_documents_tool() {
  return {.name = "search_documents",
          .description =
              "Find the passages that best match some words, in one document or a whole folder of any "
              "formats. Use it before "
              "reading anything long. Each hit is a sentence or a table row, with its section and an anchor "
              "for read_document.",
          .parameters =
              {source_parameter("source", "A folder, or a path, URL, data URI or base64."),
               {.name = "query",
                .description =
                    "Words likely to be in the passage; not all need be. \"Quote\" a phrase to require it.",
                .required = true},
               {.name = "limit",
                .type = Parameter::Type::integer,
                .fallback = SearchRequest::kDefaultLimit,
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
