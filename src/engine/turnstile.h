#pragma once

#include <condition_variable>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>

#include "model/error.h"

namespace bifolio::engine {

// Lets a number of callers in at once, in the order in which they came, so that a long job which keeps
// coming back cannot starve a short one.
class Turnstile {
 public:
  explicit Turnstile(int places) : places_(places), free_(places) {}

  class Pass {
   public:
    // An `exclusive` pass takes every place.
    Pass(Turnstile& turnstile, const std::stop_token& stop, bool exclusive = false)
        : turnstile_(turnstile), places_(exclusive ? turnstile.places_ : 1) {
      std::unique_lock lock(turnstile.mutex_);
      turnstile.queue_.push_back(this);
      const bool admitted = turnstile.changed_.wait(
          lock, stop, [&] { return turnstile.queue_.front() == this && turnstile.free_ >= places_; });
      turnstile.queue_.remove(this);
      turnstile.changed_.notify_all();
      if (!admitted) fail(Fault::cancelled, "cancelled");
      turnstile.free_ -= places_;
    }
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass() {
      const std::scoped_lock lock(turnstile_.mutex_);
      turnstile_.free_ += places_;
      turnstile_.changed_.notify_all();
    }

   private:
    Turnstile& turnstile_;
    int places_;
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
