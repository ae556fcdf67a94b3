#include "dataset/field_values.hpp"

#include <algorithm>
#include <array>

#include "io/bytes/cell_text.hpp"
#include "io/bytes/file_error.hpp"

namespace taut::data {
namespace {

/// use(i, the operands' values at point i)
template <class Use>
void for_each_point(const io::column_choice& layout, const io::point_chunk& chunk,
                    std::span<const io::operand> operands, Use use) {
  const std::vector<double> coordinates =
      std::ranges::any_of(operands, &io::operand::is_axis)
          ? nearest_doubles(io::this_thread_alone(), chunk.points)
          : std::vector<double>{};
  std::vector<std::string_view> cells;
  std::vector<io::field_value> values(operands.size());
  for (std::size_t i = 0; i < chunk.points.size(); ++i) {
    cells.clear();
    for (std::string_view rest = chunk.fields.empty() ? std::string_view{} : chunk.fields[i];
         !rest.empty();) {
      cells.push_back(io::cut_field(rest));
    }
    std::ranges::transform(operands, values.begin(), [&](io::operand own) {
      return own.is_axis
                 ? io::field_value::of(coordinates[(i * chunk.points.dimension) + own.place])
                 : io::field_value::of(cells.at(own.place), layout.decimal);
    });
    use(i, values);
  }
}

}  // namespace

void apply_filter(const io::point_filter& filter, const io::column_choice& layout,
                  io::point_chunk& chunk) {
  std::vector<std::uint64_t> kept;
  for_each_point(layout, chunk, layout.tested, [&](std::size_t i, const auto& values) {
    const auto holds = [&](std::size_t k) -> std::uint64_t {
      const io::point_filter::comparison& own = filter.comparisons[k];
      return own.holds(values[own.name], values[own.other_name]) ? 1 : 0;
    };
    try {
      if (!chunk.refusal && filter.keeps(holds) % 2 != 0) {
        kept.push_back(i);
      }
    } catch (const io::file_error& fault) {
      chunk.refusal = {chunk.row(i), fault.words()};
    }
  });
  chunk.rejected += chunk.points.size() - kept.size();
  chunk = chunk.thinned(std::move(kept));
}

io::option option_for(number_use use) {
  return {std::array{"stats", "values", "weights"}.at(static_cast<std::size_t>(use))};
}

std::vector<double> summed_values(const io::column_choice& layout, const io::point_chunk& chunk,
                                  const std::string& file, std::uint64_t first, number_use use) {
  std::vector<double> numbers;
  for_each_point(layout, chunk, layout.summed, [&](std::size_t i, const auto& values) {
    for (std::size_t k = 0; const io::field_value& value : values) {
      if (!value.number && !value.is_missing()) {
        throw io::file_error{file,
                             "row {}, {}: {} is not a number, which {} needs",
                             first + chunk.row(i),
                             layout.field_names.at(layout.summed[k].place),
                             io::excerpt(value.text),
                             option_for(use)};
      }
      numbers.push_back(static_cast<double>(value.number.value_or(NAN)));
      if (use == number_use::weights && value.number && numbers.back() != *value.number) {
        throw io::file_error{file, "row {}: no double holds the weight {}", first + chunk.row(i),
                             value.text};
      }
      ++k;
    }
  });
  return numbers;
}

}  // namespace taut::data
