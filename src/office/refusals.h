// The errors that every kind of container can lead to, worded once.
#pragma once

#include "model/error.h"

namespace bifolio::office {

[[noreturn]] inline void refuse_password() {
  fail(ErrorCode::password,
       "The file is protected by a password. Bifolio does not decrypt Office files: save a copy without the "
       "password, and read that.");
}

[[noreturn]] inline void refuse_truncated() {
  fail(ErrorCode::damaged,
       "The file is truncated or damaged: a part of it is missing. Copy or download it again.");
}

}  // namespace bifolio::office
