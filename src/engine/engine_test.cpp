#include <atomic>
#include <thread>

#include <gtest/gtest.h>

#include "engine/channel.h"
#include "engine/lru.h"
#include "engine/parallel.h"
#include "engine/turnstile.h"
#include "model/document.h"

namespace bifolio::engine {
namespace {

Document long_document() {
  Block block{
      .number = 1, .kind = BlockKind::table, .table = {.rows = 1, .columns = 1, .cells = {{.text = {"x"}}}}};
  block.text.append("naïve", {.bold = true, .link = "https://example.org"});
  return {.format = "pdf", .pages = std::vector(2000, Page{.number = 3, .blocks = {block}})};
}

TEST(Wire, RefusesEveryTruncation) {
  Document document = long_document();
  document.pages.resize(1);
  const std::string bytes = wire::encode(document);
  EXPECT_EQ(wire::decode<Document>(bytes), document);
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THROW(wire::decode<Document>(bytes.substr(0, size)), Error);
}

TEST(Channel, CarriesValuesLargerThanItsBufferWithTheirFiles) {
  auto [ours, theirs] = Channel::socket_pair();
  const std::jthread sender([channel = Channel(std::move(theirs))] mutable {
    channel.send(long_document(), std::array{input::File::in_memory("attached").descriptor()});
  });
  Channel channel(std::move(ours));
  EXPECT_EQ(channel.receive<Document>(), long_document());
  EXPECT_EQ(channel.take_file().read(), "attached");
}

TEST(Channel, FailsOnceTheOtherEndHasGone) {
  Channel channel(Channel::socket_pair().first);
  EXPECT_THROW(channel.receive<int>(), Error);
  EXPECT_THROW(channel.send(1), Error);
}

TEST(Lru, DropsTheLeastRecentlyUsed) {
  Lru<int> lru(10);
  lru.keep("a", 1, 4);
  lru.keep("b", 2, 4);
  lru.find("a");
  lru.keep("c", 3, 4);
  EXPECT_EQ(lru.find("a"), 1);
  EXPECT_EQ(lru.find("b"), std::nullopt);
  lru.keep("huge", 4, 99);
  EXPECT_EQ(lru.find("huge"), 4);
  EXPECT_EQ(lru.find("c"), std::nullopt);
}

TEST(Lru, AReplacedValueNoLongerWeighs) {
  Lru<int> lru(10);
  lru.keep("a", 1, 4);
  lru.keep("b", 2, 4);
  lru.keep("b", 3, 6);
  EXPECT_EQ(lru.find("a"), 1);
  EXPECT_EQ(lru.find("b"), 3);
}

TEST(Turnstile, AdmitsNoMoreThanItsPlaces) {
  Turnstile turnstile(2);
  std::atomic<int> taken = 0;
  in_parallel(400, 8, [&](std::size_t i) {
    const bool exclusive = i % 10 == 0;
    const Turnstile::Pass pass(turnstile, {}, {.exclusive = exclusive});
    EXPECT_LE(taken += 1 + exclusive, 2);
    std::this_thread::yield();
    taken -= 1 + exclusive;
  });
}

TEST(Turnstile, AStopEndsTheWait) {
  Turnstile turnstile(1);
  const Turnstile::Pass held(turnstile, {});
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(Turnstile::Pass(turnstile, source.get_token()), Error);
}

TEST(Turnstile, ADeadlineEndsTheWaitAndTakesNoPlace) {
  Turnstile turnstile(1);
  const Turnstile::Terms now{.until = std::chrono::steady_clock::now()};
  {
    const Turnstile::Pass held(turnstile, {});
    for (int i = 0; i < 2; ++i) EXPECT_FALSE(Turnstile::Pass(turnstile, {}, now));
  }
  EXPECT_TRUE(Turnstile::Pass(turnstile, {}, now));
}

TEST(InParallel, RethrowsAFailure) {
  EXPECT_THROW(in_parallel(9, 3,
                           [](std::size_t i) {
                             if (i == 5) fail(Fault::io, "five");
                           }),
               Error);
}

}  // namespace
}  // namespace bifolio::engine
