// The files of one search: which they are, what each holds of the query, and why some were not searched.
#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <vector>

#include "tools/native/indexes.h"
#include "tools/tool.h"

namespace bifolio::tools {

class SearchCorpus {
 public:
  struct File {
    std::string source, name;
    std::string skipped;  // Why it was not searched.
    std::string unread;   // Which of its pages were not, and why.
    int pages = 0;
    bool awaits_ocr = false;
    bool is_due = true;  // Not yet read in the way that was asked.
    std::shared_ptr<const Document> document;
    std::shared_ptr<Indexes> indexes;
  };

  SearchCorpus(const std::vector<std::string>& sources, const engine::ReadOptions& options,
               const Context& context);

  // One scan for each file. Under a deadline, what needs neither OCR nor conversion goes first.
  std::vector<query::Scan> scan(std::span<const query::Clause> query);

  // With its document and indexes, which are read again if they were let go.
  const File& open(std::size_t file);

  bool is_one_file() const { return is_one_file_; }
  bool is_all_read() const;
  // What was searched and what was not, in about this many bytes at most.
  std::string coverage(std::size_t bytes) const;

 private:
  void load(File& file, engine::OcrMode ocr) const;
  query::Scan scan_file(File& file, std::span<const query::Clause> query, engine::OcrMode ocr);
  void count_done();

  const engine::ReadOptions& options_;
  const Context& context_;
  bool is_one_file_ = false;
  std::vector<File> files_;
  std::atomic<std::size_t> held_terms_ = 0;
  std::mutex mutex_;
  std::size_t done_ = 0;
};

}  // namespace bifolio::tools
