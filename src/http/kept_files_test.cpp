#include "http/kept_files.h"

#include <gtest/gtest.h>

#include "model/error.h"

namespace bifolio::http {
namespace {

using namespace std::chrono_literals;

TEST(KeptFiles, DropsWhatIsIdleAndWhatIsPastTheBounds) {
  KeptFiles files;
  const KeptFiles::Time start;
  const input::Source source = input::make_source("a.txt", "text");
  for (std::size_t i = 0; i < KeptFiles::kMostFiles; ++i) files.keep(fmt::to_string(i), source, start);
  EXPECT_EQ(files.find("0", start + 9min).name, "a.txt");
  files.keep("one more", source, start + 9min);
  EXPECT_THROW(files.find("1", start + 9min), Error);

  files.expire(start + 11min);
  EXPECT_THROW(files.find("2", start + 11min), Error);
  EXPECT_NO_THROW(files.find("0", start + 11min));

  const input::Source large = input::make_source("b.txt", "text");
  large.file->resize(KeptFiles::kMostBytes);
  files.keep("large", large, start + 11min);
  EXPECT_THROW(files.find("0", start + 11min), Error);
}

}  // namespace
}  // namespace bifolio::http
