#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "model/error.h"

namespace bifolio::engine {

// Lets a number of callers in at once, in the order in which they came, so that a long job which keeps
// coming back cannot starve a short one.
class Turnstile {
 public:
  explicit Turnstile(int places) : places_(places), free_(places) {}

  struct Terms {
    bool exclusive;                                              // Takes every place.
    std::optional<std::chrono::steady_clock::time_point> until;  // Then gives up, and the pass is false.
  };

  class Pass {
   public:
    // Fails with `cancelled` on a stop.
    Pass(Turnstile& turnstile, const std::stop_token& stop, Terms terms = {}) : turnstile_(turnstile) {
      const int wanted = terms.exclusive ? turnstile.places_ : 1;
      const auto is_our_turn = [&] { return turnstile.queue_.front() == this && turnstile.free_ >= wanted; };
      std::unique_lock lock(turnstile.mutex_);
      turnstile.queue_.push_back(this);
      const bool admitted = terms.until ? turnstile.changed_.wait_until(lock, stop, *terms.until, is_our_turn)
                                        : turnstile.changed_.wait(lock, stop, is_our_turn);
      turnstile.queue_.remove(this);
      turnstile.changed_.notify_all();
      if (!admitted && stop.stop_requested()) fail(Fault::cancelled, "cancelled");
      if (admitted) places_ = wanted;
      turnstile.free_ -= places_;
    }
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass() {
      const std::scoped_lock lock(turnstile_.mutex_);
      turnstile_.free_ += places_;
      turnstile_.changed_.notify_all();
    }

    explicit operator bool() const { return places_ > 0; }

   private:
    Turnstile& turnstile_;
    int places_ = 0;
  };

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<const Pass*> queue_;
  const int places_;
  int free_;
};

// A turnstile with one place for each name, which lasts for as long as someone holds it.
class NamedTurnstiles {
 public:
  std::shared_ptr<Turnstile> operator[](const std::string& name) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(turnstiles_, [](const auto& entry) { return entry.second.expired(); });
    std::shared_ptr<Turnstile> turnstile = turnstiles_[name].lock();
    if (!turnstile) turnstiles_[name] = turnstile = std::make_shared<Turnstile>(1);
    return turnstile;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<Turnstile>> turnstiles_;
};

}  // namespace bifolio::engine
