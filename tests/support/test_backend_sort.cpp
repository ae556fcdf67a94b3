// The sort on the test back end, which the library does not compile.
#include <taut/core/detail/test_backend.hpp>
#include <taut/sort/detail/argsort.hpp>
#include <taut/sort/detail/host_passes.hpp>

namespace taut::detail {

template int run_sort(test_backend&, const sort_job&);
template void run_argsort(test_backend&, const argsort_job&);

}  // namespace taut::detail
