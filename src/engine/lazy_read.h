// Reading for a reply that has room for only a part of a document, with no more OCR than that part needs.
#pragma once

#include "engine/engine.h"

namespace bifolio::engine {

// The part of a document that a reply is about.
struct Demand {
  enum class Extent {
    pages,
    open_ended,  // From the first of `pages` to an end that only reading shows, as a section is.
    anywhere,    // Any page may hold it.
    headings,    // Those of all pages.
  };

  Extent extent = Extent::pages;
  PageSet pages;       // Empty for all.
  int first_page = 1;  // Where this reply starts, which is later than `pages` do if it carries on another.
  double tokens = 0;   // Its room.
};

struct ReplyFill {
  double tokens = 0;
  int last_page = 0;      // That the reply shows, or had to look at.
  bool is_final = false;  // More pages would not change it: it is full, or what it is about has ended.
};

class Consumer {
 public:
  virtual ~Consumer() = default;

  // May narrow once `fill` has seen the document.
  virtual Demand demand() const = 0;

  // Makes the reply from the pages read so far, or fails if they lack what it is about. `overview` is what is
  // known of the whole file, and `next_page` is the first page in demand that is still to be read, or 0.
  virtual ReplyFill fill(const Document& document, const Document& overview, int next_page) = 0;
};

// Offers the consumer more and more of the source. What it makes of the last offer is the reply.
void read_lazily(Engine& engine, const input::Source& source, const ReadOptions& options,
                 const Control& control, Consumer& consumer);

}  // namespace bifolio::engine
