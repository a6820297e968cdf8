"""How topic models are fitted: blocks of counts, solvers, and Dirichlet priors."""
