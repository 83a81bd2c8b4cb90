/** Every page of the navigation. */
export const PAGES = [
  "/",
  "/transactions",
  "/transactions?review=1",
  "/transactions?payees=1",
  "/accounts",
  "/invoices",
  "/bills",
  "/budgets",
  "/goals",
  "/debts",
  "/import",
  "/banks",
  "/profile",
  "/categories",
  "/alerts",
  "/history",
];
