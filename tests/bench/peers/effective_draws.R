# Summarises a CSV file of draws, in the layout that `exitcast fit --save-draws` writes.
draws <- posterior::as_draws_df(read.csv(commandArgs(trailingOnly = TRUE)[1], check.names = FALSE))
summary <- posterior::summarise_draws(draws, "mean", "sd", "rhat", "ess_bulk")
cat(jsonlite::toJSON(lapply(summary, as.vector), digits = NA), "\n")
