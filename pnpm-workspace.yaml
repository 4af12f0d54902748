packages:
  - e2e
