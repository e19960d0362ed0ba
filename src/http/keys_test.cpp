#include "http/keys.h"

#include <gtest/gtest.h>

#include "model/error.h"

namespace bifolio::http {
namespace {

using namespace std::chrono_literals;

TEST(Keys, TakesEveryFormOfEntry) {
  const Keys keys("bare+/==, ada:named,limited:5/s,bo:both:1/day,");
  EXPECT_EQ(keys.name_of(keys.find("Bearer bare+/==").value()), "key1");
  EXPECT_EQ(keys.name_of(keys.find("bearer  named").value()), "ada");
  EXPECT_EQ(keys.name_of(keys.find("Bearer limited").value()), "key3");
  EXPECT_EQ(keys.name_of(keys.find("Bearer both").value()), "bo");
  for (const char* wrong : {"", "Bearer ", "Bearer ada", "Bearer ada:named", "Basic named"}) {
    EXPECT_FALSE(keys.find(wrong)) << wrong;
  }
  for (const char* list : {"ada:", ":key", "a:b:c", "key:0/s", "key:5/week", "two words"}) {
    EXPECT_THROW(Keys{list}, Error) << list;
  }
}

TEST(Keys, AQuotaIsRenewedAtTheEndOfItsWindow) {
  Keys keys("key:3/min");
  const auto start = Clock::now();
  EXPECT_FALSE(keys.charge(0, 2, start));
  EXPECT_EQ(keys.charge(0, 2, start + 1500ms), 59s);
  EXPECT_FALSE(keys.charge(0, 1, start + 2s));
  EXPECT_EQ(keys.charge(0, 1, start + 59s), 1s);
  EXPECT_FALSE(keys.charge(0, 3, start + 60s));
}

}  // namespace
}  // namespace bifolio::http
