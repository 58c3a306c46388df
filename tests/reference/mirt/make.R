# Simulates two tests, and stores mirt's fits of them. Run it in this folder, with conda-forge's r-mirt and r-jsonlite.
suppressMessages(library(mirt))
set.seed(1)
answers <- function(ability, categories, prefix) {
  columns <- lapply(categories, function(count) {
    latent <- runif(1, 0.7, 1.8) * ability + rnorm(1, sd = 0.7) + rlogis(length(ability))
    findInterval(latent, 1.2 * (seq_len(count - 1) - count / 2))
  })
  as.data.frame(setNames(columns, paste0(prefix, seq_along(categories))))
}
store <- function(table, name) write.csv(table, name, row.names = FALSE, quote = FALSE, na = "")
calibrate <- function(responses, model) {
  mirt(responses, model, itemtype = "graded", quadpts = 61, TOL = 1e-6, technical = list(NCYCLES = 5000), verbose = FALSE)
}

# One ability, and a design that claims three overlapping skills for it.
exam <- answers(rnorm(800), rep(2, 15), "q")
store(exam, "exam.csv")
skills <- diag(3)[rep(1:3, each = 5), ]
skills[cbind(c(5, 10, 15), c(2, 3, 1))] <- 1
store(data.frame(item = names(exam), setNames(data.frame(skills), c("form", "cohesion", "words"))), "exam-skills.csv")
one <- calibrate(exam, 1)
items <- coef(one, simplify = TRUE)$items

# Graded items on two occasions. Forty students miss one of them.
prior <- rnorm(600)
current <- 0.8 * prior + 0.6 * rnorm(600)
sittings <- cbind(answers(prior, rep(2:4, 3), "prior"), answers(current, rep(2:4, 3), "current"))
sittings[1:20, 1:9] <- NA
sittings[21:40, 10:18] <- NA
store(sittings, "two-occasions.csv")
store(data.frame(item = names(sittings), prior = rep(1:0, each = 9), current = rep(0:1, each = 9)), "two-occasions-design.csv")
two <- calibrate(sittings, mirt.model("prior = 1-9\ncurrent = 10-18\nCOV = prior*current"))
correlation <- coef(two, simplify = TRUE)$cov[1, 2]

# Each growth percentile's posterior, on a grid, from mirt's response curves.
axis <- seq(-5, 5, by = 0.1)
grid <- as.matrix(expand.grid(axis, axis))
residual <- (grid[, 2] - correlation * grid[, 1]) / sqrt(1 - correlation^2)
both <- sittings[complete.cases(sittings), ]
weights <- dnorm(grid[, 1]) * dnorm(residual)
for (item in seq_along(both)) weights <- weights * probtrace(extract.item(two, item), grid)[, both[[item]] + 1]
moment <- function(power) colSums(weights * pnorm(residual)^power) / colSums(weights)

jsonlite::write_json(list(
  version = as.character(packageVersion("mirt")),
  exam = list(logLikelihood = extract.mirt(one, "logLik"), slopes = unname(items[, 1]), intercepts = unname(items[, 2])),
  twoOccasions = list(logLikelihood = extract.mirt(two, "logLik"), correlation = correlation, students = nrow(both),
                      reliability = 1 - 12 * mean(moment(2) - moment(1)^2))
), "answer.json", auto_unbox = TRUE, digits = 5, pretty = TRUE)
