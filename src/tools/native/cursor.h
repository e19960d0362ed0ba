// A cursor is all in its text, so it outlives the process: a digest of what was read, a few numbers that say
// where to go on, and any arguments that those numbers depend on.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/json.h"

namespace bifolio::tools {

struct Cursor {
  std::string digest;
  std::vector<int> place;
  Json arguments = Json::object();

  // Fails with `bad_argument` unless the text is a cursor with so many numbers.
  static Cursor parse(std::string_view text, std::size_t numbers);
  std::string text() const;

  // Fails unless the cursor was made from what has this SHA-256. `subject` says what may have changed.
  void require(std::string_view sha256, std::string_view subject) const;
};

// Where a cursor of one number goes on in a list of `size` items; 0 for no cursor.
std::size_t resume_at(std::string_view cursor, std::string_view sha256, std::string_view subject,
                      std::size_t size);

// The sentence that hands a cursor to the caller.
std::string invitation(std::string_view cursor);

}  // namespace bifolio::tools
