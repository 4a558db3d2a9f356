### English. To add a language, translate a copy of this file and name it by its BCP 47 tag.
###
### A step is one action, which the messages under "Around an action" may then wrap.
### Its first letter is made a capital afterwards.

## Roads. Each of `on`, `onto`, `stay-on` and `towards` is passed on with a space before it.
## $way is `named`, with the name as $road, or else the kind of a way that has no name.

way = { $way ->
    [crossing] the crossing
    [pavement] the pavement
    [path] the path
    [cycleway] the cycle path
    [steps] the steps
    [escalator] the escalator
    [platform] the platform
    [mountain] the mountain path
    [track] the track
    [service] the service road
   *[named] { $road }
}
on = on { way }
onto = onto { way }
stay-on = to stay on { way }
towards = towards { $places }
# $ring is `unnamed`, `named`, or `self-evident` if $name has the word below in it.
ring = { $ring ->
    [self-evident] { $name }
    [named] the roundabout ({ $name })
   *[unnamed] the roundabout
}
ring-word = roundabout

## Actions. $on and $onto are made of the phrases above, and may be empty.
## $side is `left`, `right` or `straight`.

side = { $side ->
    [left] left
    [right] right
   *[straight] straight
}
on-side = { $side ->
    [straight] ahead
   *[other] on the { side }
}
nth = { NUMBER($exit, type: "ordinal") ->
    [one] { $exit }st
    [two] { $exit }nd
    [few] { $exit }rd
   *[other] { $exit }th
}
depart = head { $compass ->
   *[n] north
    [ne] north-east
    [e] east
    [se] south-east
    [s] south
    [sw] south-west
    [w] west
    [nw] north-west
}{ $on }
arrive = arrive{ $on }
arrive-via = arrive at via point { $via }{ $on }
continue-on = continue{ $on }
continue-onto = continue{ $onto }
go-straight = go straight{ $onto }
bear = bear { side }{ $onto }
turn = turn { side }{ $onto }
turn-sharp = turn sharp { side }{ $onto }
turn-at-end = at the end of the road, turn { side }{ $onto }
u-turn = make a U-turn{ $on }
sidestep = { $side ->
    [left] go left, then right{ $onto }
   *[right] go right, then left{ $onto }
}
fork = { $side ->
    [straight] keep to the middle{ $onto }
   *[other] keep { side }{ $onto }
}
merge = merge { side }{ $onto }
on-ramp = take the slip road { on-side }{ $onto }
off-ramp = take the exit { on-side }{ $onto }
# $junction is the exit's number, its name, or both.
off-ramp-known = take exit { $junction } { on-side }{ $onto }
ring-through = at { ring }, take the { nth } exit{ $onto }
ring-through-on-foot = at { ring }, go { side } and take the { nth } exit{ $onto }
ring-enter = enter { ring }
ring-enter-on-foot = go { side } and enter { ring }
ring-leave = leave { ring } by the { nth } exit{ $onto }
# $stairs is `steps` or `escalator`, and $slope is `up`, `down` or `unknown`.
take-stairs = take the { $stairs ->
    [escalator] escalator
   *[steps] steps
}{ $slope ->
    [up] { " " }up
    [down] { " " }down
   *[unknown] { "" }
}
take-stairs-then = { take-stairs }, then continue{ $on }
# $line is the crossing's name after a colon, or empty.
take-ferry = take the ferry{ $line }
take-train = take the shuttle train{ $line }

## Around an action.

leave-ferry = leave the ferry and { $action }
leave-train = leave the train and { $action }
push = { $action }, pushing your bike
push-briefly = { $action }, pushing your bike for the first few metres
ride = { $action }, and ride again
wait = { $action }, after a wait of about { $wait }
bridge = { $action }, and cross { $bridge }
bridge-unnamed = { $action }, and cross the bridge
stairs = { $action }, and { take-stairs }
# For a way whose name does not say that it is no street.
along = { $action }, along a { $ground ->
    [mountain] mountain path
    [track] track
   *[path] path
}
lift = take the lift, then { $action }
lift-to = take the lift to level { $level }, then { $action }
# $junction is the name of a crossroads.
at-junction = at { $junction }, { $action }
# $route is the name of a signed cycle or hiking route, or its number.
signed-name = { $action }, following { $route }
signed-number = { $action }, following route { $route }
# $count lanes lead the right way. $lanes says where they lie: `left`, `right` or `middle`.
lanes = { $action }, using the { $count ->
    [one] { lanes-place } lane
   *[other] { $count } { lanes-place } lanes
}
lanes-place = { $lanes ->
    [left] left
    [right] right
   *[middle] middle
}
goal-side = { $action }; the goal is { on-side }
via-side = { $action }; it is { on-side }

## A run sheet.

sheet-arrive = Arrive
sheet-depart = Leave
sheet-stop = Stop
sheet-window = Window
sheet-handling = Unload, load
sheet-load = On board
sheet-travel = Drive
sheet-left-out = Left out
sheet-driving = Driving
sheet-waiting = Waiting
sheet-resting = Break
sheet-start = Start
sheet-end = End
sheet-break = Break, { $length }
sheet-wait = wait { $length }
sheet-stops = stops: { $served }
sheet-idle = Not needed: { $vehicles }
sheet-totals = Stops served: { $served }. Left out: { $left }. Vehicles: { $vehicles }. { $distance }, { $duration } of driving

## Figures.

decimal-mark = .
metres = { $figure } m
kilometres = { $figure } km
feet = { $figure } ft
miles = { $figure } mi
seconds = { $seconds } s
minutes = { $minutes } min
hours = { $hours } h { $minutes } min

## A route as text.

by = { $profile ->
    [car] by car
    [bike] by bike
    [foot] on foot
    [truck] by truck
    [wheelchair] by wheelchair
    [racing] by racing bike
    [gravel] by gravel bike
    [mtb] by mountain bike
    [hike] hiking
   *[other] by { $profile }
}
headline = { $distance }, { $duration } { by }
role = { $role ->
    [start] start
    [via] via
    [goal] goal
    [time] time
    [climb] climb
    [ferry] ferry
    [toll] toll
    [surface] ground
    [kinds] kinds
    [signed] signed
   *[roads] roads
}
stop = { $place } on { $road }, { $away } from the place given
stop-unnamed = { $place } on an unnamed road, { $away } from the place given
travel = Go { $distance } ({ $duration })
climb = { $up } up, { $down } down
times = leaving { $depart }, arriving { $arrive }
traffic-free = on empty roads
traffic-typical = in typical traffic
traffic-learnt = at the speeds of { $file }
alternative = Alternative { $number }
alternative-by = Alternative { $number }, by way of { $road }
credit = Map data

## Spoken prompts and banners. $figure is $count as it is written, in $unit.

spoken = { $unit ->
    [kilometres] { $count ->
        [1] one kilometre
       *[other] { $figure } kilometres
    }
    [miles] { $count ->
        [1] one mile
       *[other] { $figure } miles
    }
    [feet] { $figure } feet
   *[metres] { $figure } metres
}
voice-in = in { spoken }, { $action }
voice-then = then { $action }
voice-continue = continue for { spoken }
will-arrive = you will arrive at your destination
will-arrive-via = you will arrive at stop { $via }
arrived = you have arrived at your destination
arrived-via = you have arrived at stop { $via }
exit-word = Exit
