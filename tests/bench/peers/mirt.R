# Calibrates and scores a confirmatory graded model with mirt. Arguments: the responses, and the design.
suppressMessages(library(mirt))
arguments <- commandArgs(trailingOnly = TRUE)
design <- read.csv(arguments[2], row.names = 1)
responses <- read.csv(arguments[1])[, rownames(design)]
seconds <- function(work) sum(system.time(work)[1:2])

set.seed(1)
model <- mirt.model(as.matrix(design), COV = diag(ncol(design)) == 0)
# MH-RM and quasi-random scoring are what mirt's manual advises for this many dimensions.
calibration <- seconds(fit <- mirt(responses, model, itemtype = "graded", method = "MHRM", verbose = FALSE))
scoring <- seconds(scores <- fscores(fit, QMC = TRUE, full.scores.SE = TRUE))
estimates <- coef(fit, simplify = TRUE)
dimensions <- seq_len(ncol(design))
cat("\n", jsonlite::toJSON(list(version = as.character(packageVersion("mirt")), calibration = calibration, scoring = scoring,
                                slopes = unname(estimates$items[, dimensions]), correlations = unname(estimates$cov),
                                abilities = unname(scores[, dimensions])), auto_unbox = TRUE, digits = 6), "\n")
