#pragma once

#include <string>

namespace bifolio {

// Something missing or doubtful in a result. Nothing is left out without one.
struct Notice {
  enum class Kind {
    failed,    // The page could not be read.
    pending,   // The deadline came before the page was read; asking again goes on from here.
    unread,    // The page shows text that was not read, such as a scan with OCR off.
    doubtful,  // OCR was unsure of some of the text.
    hidden,    // Text that a person cannot see was left out.
    info,
  };

  Kind kind = Kind::info;
  std::string message;  // For people: what happened, and what to do about it.

  bool operator==(const Notice&) const = default;
};

}  // namespace bifolio
