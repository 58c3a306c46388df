# Fits the growth model to egsingle with lme4. The argument is the file; reading it is not timed.
suppressMessages(library(lme4))
d <- read.csv(commandArgs(trailingOnly = TRUE)[1])
seconds <- numeric(3)
for (run in seq_along(seconds)) {
  used <- system.time(fit <- lmer(math ~ year + (year | childid) + (year | schoolid), d, REML = FALSE))
  seconds[run] <- used[[1]] + used[[2]]
}
cat("\n", jsonlite::toJSON(list(seconds = median(seconds), logLikelihood = c(logLik(fit))), auto_unbox = TRUE, digits = 10), "\n")
