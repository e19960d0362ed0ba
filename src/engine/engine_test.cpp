#include <atomic>
#include <thread>

#include <gtest/gtest.h>

#include "engine/channel.h"
#include "engine/fair_semaphore.h"
#include "engine/lru.h"
#include "engine/parallel.h"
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

TEST(FairSemaphore, AdmitsNoMoreThanItsCapacity) {
  FairSemaphore semaphore(2);
  std::atomic<int> taken = 0;
  in_parallel(400, 8, [&](std::size_t i) {
    const bool exclusive = i % 10 == 0;
    const FairSemaphore::Permit permit(semaphore, {}, {.exclusive = exclusive});
    EXPECT_LE(taken += 1 + exclusive, 2);
    std::this_thread::yield();
    taken -= 1 + exclusive;
  });
}

TEST(FairSemaphore, AStopEndsTheWait) {
  FairSemaphore semaphore(1);
  const FairSemaphore::Permit held(semaphore, {});
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(FairSemaphore::Permit(semaphore, source.get_token()), Error);
}

TEST(FairSemaphore, ADeadlineEndsTheWaitAndTakesNoPermit) {
  FairSemaphore semaphore(1);
  const FairSemaphore::Options now{.until = std::chrono::steady_clock::now()};
  {
    const FairSemaphore::Permit held(semaphore, {});
    for (int i = 0; i < 2; ++i) EXPECT_FALSE(FairSemaphore::Permit(semaphore, {}, now));
  }
  EXPECT_TRUE(FairSemaphore::Permit(semaphore, {}, now));
}

TEST(InParallel, RethrowsAFailure) {
  EXPECT_THROW(in_parallel(9, 3,
                           [](std::size_t i) {
                             if (i == 5) fail(ErrorCode::io, "five");
                           }),
               Error);
}

}  // namespace
}  // namespace bifolio::engine
