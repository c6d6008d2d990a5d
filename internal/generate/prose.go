package generate

// plot is a kind of news. A story takes one headline, lead and quote from it, and the rest from the lists below.
type plot struct {
	topic                    string
	headlines, leads, quotes []string
	detail                   string
}

var plots = []*plot{appointment, funding, layoffs, launch, partnership, earnings, policy, expansion}

var appointment = &plot{
	topic:     "c-suite changes",
	headlines: []string{"$brand confirms $person as $title", "$person to stay at the top of $company after reshuffle"},
	leads: []string{
		"$company has confirmed $person as its $title, ending months of speculation about who would steer the $city business through its next stage of growth.",
		"The board of $company has reshuffled its senior team and handed wider powers to $person, who will serve as $title for a further term.",
	},
	detail: "The decision follows a review that began after two directors left within weeks of each other. Staff were told in a short message, which promised fewer layers of management and a clearer line between the people who build $product and the people who sell it. Outside candidates were interviewed, but none reached the final round.",
	quotes: []string{
		"“I know this company, and I know how much of its best work is still ahead of it,” $person said. “My first job is to listen. My second is to make sure that decisions which now take a month take a week.”",
		"“Nobody should expect a revolution,” $person told staff. “We have good people and patient customers. What we owe them is a plan that fits on one page, and the discipline to keep to it when things get difficult.”",
	},
}

var funding = &plot{
	topic:     "funding",
	headlines: []string{"$brand to spend $amount round on $product", "$investor backs $company with $amount"},
	leads: []string{
		"$company has set out how it will spend the $amount that it raised from $investor, with most of the money going to $product and to hiring in $city.",
		"A $amount investment from $investor will pay for a push into $product, $company said, in one of the larger bets on the $field sector of late.",
	},
	detail: "The round took about $months months to close and leaves the founders in control of the board. Neither side would give a valuation. People who saw the terms said that the money arrives in two parts, and that the second depends on the company keeping the customers it has already won.",
	quotes: []string{
		"“We did not need to raise, which is the best time to do it,” said $person, the company’s $title. “This lets us say yes to orders that we have been turning down, without cutting corners on the ones we already have.”",
		"“Investors asked harder questions than they used to, and that did us good,” said $title $person. “We can now plan three years ahead instead of three quarters, and that changes the kind of work we take on.”",
	},
}

var layoffs = &plot{
	topic:     "layoffs",
	headlines: []string{"$brand to cut $percent% of its staff", "Jobs to go at $company as orders slow"},
	leads: []string{
		"$company will cut about $percent% of its workforce over the next $months months, blaming weaker demand for $product and costs that have risen faster than its prices.",
		"Staff at $company were told that roughly $percent% of jobs will go, most of them at the head office in $city, after a year in which orders fell short of forecasts.",
	},
	detail: "Those affected will be offered severance pay and help in finding other work, and open positions will be frozen until the review is complete. Employee representatives said that they had learned of the plan only hours before it was announced, and have asked to see the figures on which it rests.",
	quotes: []string{
		"“We hired for a market that did not arrive, and that mistake is ours,” said $person, the company’s $title. “These are colleagues who did everything we asked of them. We intend to do this once, and to do it decently.”",
		"“There is no good way to share news like this,” $title $person wrote to staff. “We looked at every other cost first. What remains is a smaller company, but one that can pay its own way.”",
	},
}

var launch = &plot{
	topic:     "product launches",
	headlines: []string{"$brand unveils its next generation of $product", "$company bets on $product for $customers"},
	leads: []string{
		"$company has unveiled a new line of $product aimed at $customers, its largest launch in years and the result of a long trial with $partner.",
		"After $months months of testing with $partner, $company has begun selling a redesigned range of $product that it says will cost $percent% less to run.",
	},
	detail: "The first deliveries will go to existing customers, with a wider release to follow once the support team has been trained. Early users praised the simpler set-up but said that the documentation was thin. The older range will remain on sale for now, and prices for it will not change.",
	quotes: []string{
		"“We threw away two versions before we got to this one,” said $person, the company’s $title. “Customers kept telling us that they did not want more features. They wanted the thing to work on the first morning.”",
		"“This is what we should have built at the start, but we did not yet know enough,” said $title $person. “Almost every change in it began as a complaint from somebody who uses it daily.”",
	},
}

var partnership = &plot{
	topic:     "partnerships",
	headlines: []string{"$brand teams up with $partner", "$company and $partner sign deal on $product"},
	leads: []string{
		"$company and $partner have agreed to work together on $product, in a deal that gives each of them a way to reach the other’s customers.",
		"$partner has chosen $company as its main supplier of $product, the two firms said, after a tender that lasted $months months and drew bids from several countries.",
	},
	detail: "A joint team will be based in $city and will report to both boards. The agreement is not exclusive and no shares change hands, although people close to the talks said that a closer tie had been discussed and could be raised again if the first year goes well.",
	quotes: []string{
		"“We kept meeting each other in the same waiting rooms,” said $person, $title at $brand. “At some point it became obvious that customers were buying half an answer from each of us and joining the halves themselves.”",
		"“Most partnerships are a press release and a lunch,” said $person, $title at $brand. “This one has a budget, a deadline and people whose jobs depend on it, which is why I believe it will last.”",
	},
}

var earnings = &plot{
	topic:     "earnings",
	headlines: []string{"$brand sales rise $percent% on demand for $product", "$company beats its own forecast"},
	leads: []string{
		"Sales at $company rose $percent% in the latest quarter, as $customers spent more on $product than the company had dared to forecast at the start of the year.",
		"$company reported a $percent% rise in quarterly revenue and lifted its outlook, helped by steady orders for $product and a large renewal from $partner.",
	},
	detail: "Margins improved more slowly, because wages and borrowing costs both went up. The company repaid part of its debt and said that it had no plans to raise prices before next year. Business abroad grew faster than at home, though from a much smaller base, and returns fell for the third quarter running.",
	quotes: []string{
		"“One good quarter is weather, not climate,” said $person, the company’s $title. “What pleases me is that the growth came from customers who have been with us for years and chose to buy more.”",
		"“We said that we would do a few things properly, and the numbers are beginning to show it,” $title $person told analysts. “There is plenty left to fix, and we are not short of reminders.”",
	},
}

var policy = &plot{
	topic:     "regulation",
	headlines: []string{"$minister sets out new rules for $product", "$brand warns of costs as $minister tightens $field rules"},
	leads: []string{
		"$minister, the minister for $portfolio, has proposed stricter rules for $product, drawing a guarded response from $company and other firms in the $field sector.",
		"Suppliers of $product, among them $company, will have to open their records to inspectors under a bill presented by $minister, the minister for $portfolio.",
	},
	detail: "Firms would have $months months to comply, and smaller ones could apply for more time. $minister said that voluntary codes had been given a fair chance and had not worked. A public consultation opens next week, and the opposition has signalled that it will seek changes but will not block the bill.",
	quotes: []string{
		"“We have no quarrel with the aim,” said $person, $title at $brand. “Our worry is the timetable. If the forms are not ready until the last month, the firms that suffer will be the careful ones.”",
		"“Clear rules are better for us than no rules,” said $person, $title at $brand. “We already do most of what is proposed, and we would like to compete with firms that have to do the same.”",
	},
}

var expansion = &plot{
	topic:     "expansion",
	headlines: []string{"$brand to open second site in $city", "$company plans to grow its staff by $percent%"},
	leads: []string{
		"$company will open a second site in $city and increase its staff by $percent%, saying that it can no longer meet demand for $product from its present premises.",
		"$company has signed a long lease on a disused depot in $city, which it will share with $partner and turn into a centre for $product.",
	},
	detail: "Building work should take about $months months, and recruitment will begin before it ends. The company considered moving abroad but decided that it would lose too many experienced people. Local officials welcomed the plan, while residents have asked for assurances about traffic and noise during the conversion.",
	quotes: []string{
		"“We have had people working in corridors since the spring,” said $person, the company’s $title. “It is a good problem to have, but it is still a problem, and customers were starting to notice the waiting times.”",
		"“We could have found cheaper floor space almost anywhere,” said $title $person. “We could not have found these people anywhere else. In the end it was the shortest board meeting that I can remember.”",
	},
}

var (
	backgrounds = []string{
		"Founded in $founded, $brand is best known for $product, which it sells mostly to $customers. It has kept its headquarters in $city throughout, and has grown largely by word of mouth, avoiding the takeovers that reshaped much of the industry around it.",
		"$brand started in $founded with a handful of staff and a single contract. It came to $product almost by accident, when a customer asked for help, and now counts $customers among its most loyal buyers, both in $city and further afield.",
		"The company has traded from $city since $founded. It has a reputation among $customers for being slow to promise and quick to deliver, although former employees say that $brand’s habit of deciding everything at the top has sometimes cost it good ideas.",
	}
	rivalries = []string{
		"The news will be read closely at $rival, which competes for many of the same contracts. Asked for a response, $rivalVoice said that the firm was comfortable with its own plans and saw room in the market for more than one approach.",
		"Competition has sharpened over the past year, above all from $rival. Speaking at a trade fair last month, $rivalVoice predicted that buyers would soon settle on two or three suppliers, and that the rest would have to merge or specialise.",
		"$rival, a long-standing competitor, has taken a different course and is holding its spending flat. In a recent interview $rivalVoice argued that customers care more about reliability than novelty, and that patience would be rewarded in the end.",
	}
	reactions = []string{
		"$minister, the minister for $portfolio, said that the government was following developments in the $field sector closely, and would meet employers and unions before deciding whether its present programmes of training and support go far enough.",
		"The matter reached parliament, where $minister, the minister for $portfolio, told members that decisions of this kind were for companies to take, but that the ministry expected to be kept informed of their effect on jobs in $city.",
	}
	analyses = []string{
		"Analysts were divided. Some see a sensible response to a market in which $customers take longer to sign and bargain harder when they do. Others doubt that any firm of this size can do so much at once without neglecting its core business.",
		"The wider $field sector has had an uneven year. Borrowing is dearer, skilled staff are hard to find, and buyers who once renewed without a second thought now ask for rival quotes. Firms with cash in hand have generally fared best.",
		"People who follow the industry said that the announcement was less surprising than its timing. Suppliers had noticed a change in orders some weeks ago, and several had already begun to adjust their own plans for the coming year.",
	}
	outlooks = []string{
		"$brand said that it would give more details with its next results, and that customers should see no interruption in the meantime. A meeting for staff is planned for later this month.",
		"Much now depends on the next two quarters. The company has promised to report on its progress, and has told its lenders that its targets for the year still stand.",
		"For now, $brand says that it is business as usual. The first real test will come when its largest contracts are due for renewal, early in the next financial year.",
	}
)
