# Fits m4 to a cohort file with TMB. Arguments: the cohort, and srem_tmb.cpp. Compiling is not timed.
suppressMessages(library(TMB))
arguments <- commandArgs(trailingOnly = TRUE)
if (!file.exists(dynlib("srem_tmb"))) {
  file.copy(arguments[2], "srem_tmb.cpp", overwrite = TRUE)
  compile("srem_tmb.cpp", flags = "-O2")
}
dyn.load(dynlib("srem_tmb"))

start <- proc.time()
d <- read.csv(arguments[1])
t <- d$grade - 3
data <- list(X = cbind(1, t, d$male, d$swd, d$swd * t), W = cbind(outer(t, 0:4, "==") * 1, d$swd), t = t, y = d$score,
             r = d$exited, student = as.integer(factor(d$student)), school = as.integer(factor(d$school)))
initial <- list(beta = unname(lm.fit(data$X, data$y)$coefficients), alpha = numeric(6), lambda = numeric(2),
                log_sd = log(c(1.5, 1.5, 0.5, 0.5, 0.2, 0.5)), z_corr = numeric(2),
                u = matrix(0, max(data$student), 2), v = matrix(0, max(data$school), 3))
model <- MakeADFun(data, initial, random = c("u", "v"), DLL = "srem_tmb", silent = TRUE)
optimum <- nlminb(model$par, model$fn, model$gr, control = list(iter.max = 1000, eval.max = 1500))
covariance <- solve(optimHess(optimum$par, model$fn, model$gr))
used <- proc.time() - start
cat("\n", jsonlite::toJSON(list(seconds = used[[1]] + used[[2]], growth = unname(optimum$par[1:5]),
                                se = unname(sqrt(diag(covariance))[1:5])), auto_unbox = TRUE, digits = 8), "\n")
