# Simulates children's growth in schools, and stores lme4's fit of it. Run it in this folder: Rscript make.R
# As in a real panel, histories differ in start and length, some springs are missed, and some grades are repeated.
suppressMessages(library(lme4))
set.seed(1)
children <- 600
schools <- 30
effects <- function(count, sds, correlation) {
  matrix(rnorm(2 * count), count) %*% chol(matrix(c(1, correlation, correlation, 1), 2)) %*% diag(sds)
}
ofChild <- effects(children, c(0.8, 0.15), 0.5)
ofSchool <- effects(schools, c(0.4, 0.1), 0.4)

d <- do.call(rbind, lapply(seq_len(children), function(child) {
  school <- sample(schools, 1, prob = seq_len(schools) + 5)
  step <- sample(0:2, 1):sample(3:5, 1)
  year <- step - 2.5
  own <- c(-0.8, 0.75) + ofChild[child, ] + ofSchool[school, ]
  repeats <- cumsum(c(0, runif(length(step) - 1) < 0.05))
  math <- round(own[1] + own[2] * year + rnorm(length(step), sd = 0.55), 3)
  tests <- data.frame(schoolid = school, childid = child, year, grade = step - repeats, math)
  tests[c(TRUE, runif(length(step) - 1) > 0.08), ]
}))
write.csv(d, "growth.csv", row.names = FALSE, quote = FALSE)

fit <- lmer(math ~ year + (year | childid) + (year | schoolid), d, REML = FALSE,
            control = lmerControl(optimizer = "bobyqa"))
spread <- function(group, name) {
  covariance <- VarCorr(fit)[[group]]
  setNames(c(attr(covariance, "stddev"), attr(covariance, "correlation")[1, 2]),
           sprintf(c("sd.%s.intercept", "sd.%s.slope", "cor.%s"), name))
}
estimates <- c(setNames(fixef(fit), c("growth.intercept", "growth.time")), sd.residual = sigma(fit),
               spread("childid", "student"), spread("schoolid", "school"))
jsonlite::write_json(list(version = as.character(packageVersion("lme4")), rows = nrow(d), students = children,
                          schools = length(unique(d$schoolid)), logLikelihood = c(logLik(fit)),
                          estimates = as.list(estimates)),
                     "answer.json", auto_unbox = TRUE, digits = 6, pretty = TRUE)
