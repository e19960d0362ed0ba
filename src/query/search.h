// BM25 in two steps. Each document is scanned by itself, on any thread, into a few numbers for each passage
// that matches; the passages of all documents are then ranked together.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "query/contents.h"
#include "query/exact.h"
#include "query/terms.h"

namespace bifolio::query {

// Every term of a document, in order. Scanning them all takes about a millisecond for a thousand pages, less
// than an inverted index would save over what it costs to build.
struct TermIndex {
  explicit TermIndex(std::span<const Segment> segments);

  std::vector<bool> contents;  // By segment.
  std::vector<Term> terms;
  std::vector<Snippet> passages;    // A segment, or some sentences of a long one.
  std::vector<std::size_t> starts;  // Of each passage's terms, and one more.
};

struct Scan {
  struct Match {
    Snippet passage;
    int length = 0;
    float prior = 1;
    // By clause. Its heading and its table's header count for less.
    std::vector<std::pair<int, float>> counts;
  };

  std::vector<Match> matches;
  std::vector<int> holders;  // How many passages have each clause.
  std::size_t passages = 0, terms = 0;
};

Scan scan(std::span<const Segment> segments, const TermIndex& index, std::span<const Clause> query);

struct Hit {
  std::size_t document = 0;  // Its place among the scans.
  Snippet passage;
  float score = 0;
};

struct Ranking {
  std::vector<Hit> hits;            // Best first.
  std::vector<float> rarities;      // Of each clause.
  std::vector<std::string> absent;  // What was asked for and is nowhere.
};

Ranking rank(std::span<const Scan> scans, std::span<const Clause> query);

struct Quotation {
  std::string anchor;
  Text section, text;
  bool doubtful = false;  // OCR was unsure of it.
};

// The sentence or two of a hit that best answer the query, or a table's row with its column titles.
Quotation quote_hit(std::span<const Segment> segments, const Snippet& passage, std::span<const Clause> query,
                    std::span<const float> rarities);

}  // namespace bifolio::query
