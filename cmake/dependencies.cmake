# What maxorder::core links to. The installed package reads this too.
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n data)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(maxorder_gmp REQUIRED IMPORTED_TARGET gmpxx)
