#include <taut/geometry/point_list.hpp>

#include <algorithm>
#include <iterator>

namespace taut {
namespace {

/// Makes room for more with no further allocation, in amortised constant time.
template <class T>
void reserve_more(std::vector<T>& values, std::size_t more) {
  if (values.size() + more > values.capacity()) {
    values.reserve((2 * values.size()) + more);
  }
}

}  // namespace

std::size_t point_list::size() const {
  std::size_t count = indices.size();
  for (std::size_t k = 0; indices.empty() && k < runs.size(); ++k) {
    count += runs[k].size();
  }
  return count;
}

std::size_t point_list::place_of(std::uint64_t index) const {
  if (indices.empty()) {
    return std::min<std::uint64_t>(index, size());
  }
  const auto found = std::ranges::lower_bound(indices, index);
  return found != indices.end() && *found == index ? found - indices.begin() : size();
}

void point_list::append(const point_list& later) {
  if (&later == this) {
    append(detail::host_call([&] { return later; }));
    return;
  }
  const std::size_t held = size();
  const std::size_t added = later.size();
  const bool listed = added != 0 && (!indices.empty() || !later.indices.empty() || held != extent);
  const bool continues = added != 0 && !runs.empty() && runs.back().is_like(later.runs.front());
  // visit(the last run's values, the values that continue them)
  const auto with_continuation = [&](auto visit) {
    if (continues) {
      std::visit([&]<class Values>(
                     Values& own) { visit(own, std::get<Values>(later.runs.front().values)); },
                 runs.back().values);
    }
  };

  std::vector<point_buffer> fresh;
  detail::host_call([&] {
    std::copy_if(later.runs.begin() + (continues ? 1 : 0), later.runs.end(),
                 std::back_inserter(fresh),
                 [](const point_buffer& run) { return run.size() != 0; });
    reserve_more(runs, fresh.size());
    reserve_more(indices, listed ? held + added - indices.size() : 0);
    reserve_more(labels, later.labels.size());
    with_continuation([](auto& own, const auto& more) { reserve_more(own, more.size()); });
  });

  with_continuation(
      [](auto& own, const auto& more) { own.insert(own.end(), more.begin(), more.end()); });
  std::ranges::move(fresh, std::back_inserter(runs));
  for (std::size_t place = indices.size(); listed && place < held + added; ++place) {
    indices.push_back(place < held ? place : extent + later.index(place - held));
  }
  labels.insert(labels.end(), later.labels.begin(), later.labels.end());
  extent += later.extent;
}

point_list point_list::only(any_executor executor, std::span<const std::uint64_t> places) const {
  return detail::host_call([&] {
    point_list some{.extent = extent};
    auto next = places.begin();
    for (std::uint64_t first = 0; const point_buffer& run : runs) {
      std::vector<std::uint64_t> own;
      for (const std::uint64_t end = first + run.size(); next != places.end() && *next < end;
           ++next) {
        own.push_back(*next - first);
        some.indices.push_back(index(*next));
        if (!labels.empty()) {
          some.labels.push_back(labels[*next]);
        }
      }
      first += run.size();
      if (!own.empty()) {
        some.runs.push_back(gather(executor, run, own));
      }
    }
    return some;
  });
}

any_host_points point_list::joined(any_executor executor, point_buffer& room) const {
  if (runs.size() == 1) {
    return runs[0];
  }
  room = concatenate(executor, detail::host_call([&] {
                       return std::vector<any_host_points>(runs.begin(), runs.end());
                     }));
  return room;
}

}  // namespace taut
