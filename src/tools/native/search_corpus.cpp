#include "tools/native/search_corpus.h"

#include <algorithm>
#include <map>

#include "model/unicode.h"
#include "query/sentences.h"
#include "render/markdown_text.h"
#include "render/passage.h"
#include "tools/native/common.h"

namespace bifolio::tools {
namespace {

using engine::OcrMode;

// Documents with matches are held until their hits are quoted. Past this many words they are let go.
constexpr std::size_t kHeldTerms = 2'000'000;
constexpr std::size_t kReasonBytes = 500;
constexpr int kShareOfReason = 4;  // The names under one reason take at most a quarter of the account.

// Only the order of work hangs on a name; what a file is, is always told from its content.
constexpr auto kQuickEndings = std::to_array<std::string_view>(
    {".pdf", ".docx", ".xlsx", ".xlsm", ".pptx", ".txt", ".md", ".csv", ".tsv"});
constexpr std::string_view kLate =
    "Time ran out before OCR or conversion. Repeat the call: what was read is remembered.";

std::string ending_of(const std::string& source) {
  return lower_case(std::filesystem::path(source).extension().native());
}

bool was_searched(const Page& page) {
  return is_complete(page) ||
         std::ranges::any_of(page.blocks, [](const Block& block) { return !block.text.empty(); });
}

// The name in a reply must open the file again. A path that printing would alter is given as a URL.
std::string printable_name(const std::filesystem::path& path) {
  if (render::one_line(valid_utf8(path.native())) == path.native()) return path;
  std::string url = "file://";
  for (const unsigned char c : std::filesystem::absolute(path).string()) {
    const bool is_plain = std::isalnum(c) != 0 || std::string_view("/.-_").contains(c);
    url += is_plain ? std::string(1, c) : fmt::format("%{:02X}", c);
  }
  return url;
}

}  // namespace

SearchCorpus::SearchCorpus(const std::vector<std::string>& sources, const engine::ReadOptions& options,
                           const Context& context)
    : options_(options), context_(context) {
  for (const std::string& source : sources) {
    if (!context.resolver.is_folder(source)) {
      is_one_file_ = sources.size() == 1;
      files_.push_back({source, query::opening_of(valid_utf8(input::display_name(source)), kReasonBytes)});
      continue;
    }
    for (const input::FolderEntry& entry : context.resolver.list(source))
      files_.push_back({.source = entry.path,
                        .name = printable_name(entry.path),
                        .skipped = entry.skipped,
                        .is_due = entry.skipped.empty()});
  }
}

std::vector<query::Scan> SearchCorpus::scan(std::span<const query::Clause> query) {
  std::vector<query::Scan> scans(files_.size());
  const bool is_hurried = context_.control.deadline && !is_one_file_;
  context_.engine.for_each(is_hurried ? files_.size() : 0, [&](std::size_t i) {
    File& file = files_[i];
    const std::string ending = ending_of(file.source);
    if (!file.is_due || context_.control.is_late() || !std::ranges::contains(kQuickEndings, ending)) return;
    scans[i] = scan_file(file, query, ending == ".pdf" ? OcrMode::off : options_.ocr);
    file.is_due =
        ending == ".pdf" && options_.ocr != OcrMode::off &&
        (options_.ocr == OcrMode::force || file.awaits_ocr || !file.skipped.empty() || !file.unread.empty());
    if (!file.is_due) count_done();
  });
  context_.engine.for_each(files_.size(), [&](std::size_t i) {
    File& file = files_[i];
    if (!file.is_due) return;
    if (is_hurried && context_.control.is_late())
      (file.pages == 0 && file.unread.empty() ? file.skipped : file.unread) = kLate;
    else
      scans[i] = scan_file(file, query, options_.ocr);
    count_done();
  });
  return scans;
}

const SearchCorpus::File& SearchCorpus::open(std::size_t file) {
  File& found = files_[file];
  if (!found.document) load(found, found.unread == kLate ? OcrMode::off : options_.ocr);
  return found;
}

bool SearchCorpus::is_all_read() const {
  return std::ranges::all_of(files_,
                             [](const File& file) { return file.skipped.empty() && file.unread.empty(); });
}

std::string SearchCorpus::coverage(std::size_t bytes) const {
  std::map<std::string, std::vector<std::string>> troubles;  // Files with the same one share a line.
  std::size_t searched = 0, pages = 0, untold = 0;
  for (const File& file : files_) {
    searched += file.skipped.empty();
    pages += file.pages;
    std::string reason = file.skipped.empty() ? file.unread : file.skipped;
    if (reason.empty()) continue;
    if (const std::size_t named = reason.find(file.name); named != std::string::npos)
      reason.replace(named, file.name.size(), "the file");
    troubles[(file.skipped.empty() ? "Not all read: " : "Skipped: ") +
             render::inert(query::opening_of(reason, kReasonBytes))]
        .push_back(render::code_span(file.name));
  }
  std::string text = fmt::format("Searched {}, {}; skipped {}.\n", counted(searched, "file"),
                                 counted(pages, "page"), files_.size() - searched);
  for (const auto& [reason, names] : troubles) {
    if (text.size() > bytes) {
      untold += names.size();
      continue;
    }
    std::string list = names[0];
    std::size_t told = 1;
    for (; told < names.size() && list.size() < bytes / kShareOfReason; ++told) list += ", " + names[told];
    text += fmt::format("- {} ({}{})\n", reason, list,
                        told < names.size() ? fmt::format(" and {} more", names.size() - told) : "");
  }
  if (untold > 0)
    text += fmt::format("- and {} for other reasons; search a smaller folder to see them.\n",
                        counted(untold, "file"));
  return text;
}

void SearchCorpus::load(File& file, OcrMode ocr) const {
  const input::Source source = context_.resolver.open(file.source, context_.control.stop);
  engine::ReadOptions options = options_;
  options.ocr = ocr;
  engine::Control control = context_.control;
  if (!is_one_file_) control.progress = nullptr;  // Files are counted instead.
  if (!file.name.starts_with("file://")) file.name = source.name;
  file.document = context_.engine.read(source, options, control);
  file.indexes = indexes_of(file.document);
}

query::Scan SearchCorpus::scan_file(File& file, std::span<const query::Clause> query, OcrMode ocr) {
  file = {file.source, file.name};
  try {
    load(file, ocr);
  } catch (const Error& error) {
    if (is_one_file_ || error.code() == ErrorCode::cancelled) throw;
    file.skipped = error.what();
    return {};
  }
  query::Scan scan = query::scan(file.indexes->segments, file.indexes->terms(), query);
  file.pages = static_cast<int>(std::ranges::count_if(file.document->pages, was_searched));
  file.unread = unread_remark(*file.document);
  file.awaits_ocr = std::ranges::any_of(file.document->pages, &Page::awaits_ocr);
  if (scan.matches.empty() || held_terms_.fetch_add(scan.terms) > kHeldTerms) {
    file.indexes = nullptr;
    file.document = nullptr;
  }
  return scan;
}

void SearchCorpus::count_done() {
  if (!context_.control.progress || is_one_file_) return;
  const std::scoped_lock lock(mutex_);
  context_.control.progress({static_cast<double>(++done_), static_cast<double>(files_.size()), "files"});
}

}  // namespace bifolio::tools
