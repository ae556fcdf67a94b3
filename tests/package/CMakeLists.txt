# taut as its users meet it: installed, packaged, as a subproject, and in the docs' snippets.

# The longest come first, so that the others fill the cores beside them.
set(cost 100)
foreach(part fetch_content headers find_package configure archives drop_in install shell_snippets layers)
  taut_pytest(package/${part} ${part}_test.py TAUT_BUILD_DIR=${PROJECT_BINARY_DIR})
  set_tests_properties(package/${part} PROPERTIES COST ${cost})
  math(EXPR cost "${cost} - 1")
endforeach()
